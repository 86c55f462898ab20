import pytest

from pos.claim_code import new_code, read_code, spaced
from tests.lounge import cases, refused


@pytest.mark.parametrize("case", cases("scans"), ids=lambda case: case["form"])
def test_every_form_of_scan(case):
    if case["code"]:
        assert read_code(case["input"]) == case["code"]
    else:
        with refused("bad_code"):
            read_code(case["input"])


@pytest.mark.parametrize(("practice", "first"), [(False, "1"), (True, "9")])
def test_new_codes(practice, first):
    codes = {new_code(practice=practice) for _ in range(500)}
    assert len(codes) == 500
    for code in codes:
        assert (len(code), code[0], int(code) % 97) == (24, first, 1)
        assert read_code(spaced(code)) == code


def test_any_one_wrong_digit_is_caught():
    code = new_code(practice=False)
    for place in range(24):
        for digit in set("0123456789") - {code[place]}:
            with refused("bad_code", "digit of that code is wrong"):
                read_code(code[:place] + digit + code[place + 1 :])


def test_an_extra_digit_is_not_taken_for_a_prefix():
    with refused("bad_code", "this has 25"):
        read_code("7" + new_code(practice=False))
