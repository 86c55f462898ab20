"""The id that lets a request be sent again without being carried out twice."""

import secrets


def new_request_id() -> str:
    return secrets.token_hex(10)  # 80 bits is plenty, and each id is stored three times
