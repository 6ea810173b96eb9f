import unittest

from relnotes.render import render


class RenderTest(unittest.TestCase):
    def test_groups_and_removes_repeats(self):
        notes = render(["fix: 登录超时", "feat(ui)：深色模式", "fix: 登录超时", ""])
        assert notes == "# 发布说明\n\n## 新功能\n- 深色模式\n\n## 问题修复\n- 登录超时"

    def test_breaking_changes_come_first(self):
        notes = render(["整理目录", "feat!: 移除旧接口"])
        assert notes == "# 发布说明\n\n## 不兼容变更\n- 移除旧接口\n\n## 其他\n- 整理目录"
