from pos.cli.launch import main

main()
