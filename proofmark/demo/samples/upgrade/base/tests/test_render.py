import unittest

from relnotes.render import render


class RenderTest(unittest.TestCase):
    def test_lists_each_subject(self):
        assert render(["修复登录", ""]) == "# 发布说明\n\n- 修复登录"
