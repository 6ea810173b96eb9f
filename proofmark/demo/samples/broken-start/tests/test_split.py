import unittest

from split import split_bill


class SplitTest(unittest.TestCase):
    def test_even(self):
        assert split_bill(900, 3) == [300, 300, 300]

    def test_odd_cents_are_not_lost(self):
        assert split_bill(1001, 3) == [334, 334, 333]
