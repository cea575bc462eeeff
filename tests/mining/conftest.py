import pytest

from mining.services import proposals
from tests.mining.proposed import proposed


@pytest.fixture
def curator(portal, sign_in):
    proposals.store("de", [proposed("Bleichsucht"), proposed("Blutmangel", score=0.8)])
    return sign_in("curator")
