import pytest

from tests.items.tables import Looting


@pytest.fixture
def table():
    return Looting()
