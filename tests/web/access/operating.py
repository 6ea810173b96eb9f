from tests.support.access import NOBODY, Row

ROWS = [Row("metrics", NOBODY)]
