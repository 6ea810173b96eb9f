category: track2-ide
rules:
  - id: install-failed
    dimension: 稳定性与易用性
    when: ["run.install_ok == false"]
    at_most: 33%
    why: 项目安装失败。
    remedy: 在全新克隆的仓库中执行安装命令，确认它能成功；必要时在提交时写明安装命令。
  - id: start-failed
    dimension: 稳定性与易用性
    when: ["run.start_ok == false"]
    at_most: 33%
    why: 项目启动失败。
    remedy: 在全新克隆的仓库中安装并启动项目，确认它能运行；必要时在提交时写明启动命令和端口。
  - id: diff-mismatch
    category: track2-ide-upgrade
    dimension: 稳定性与易用性
    when: ["diff.table_share < 0.5"]
    at_most: 50%
    why: 改造对照表列出的路径中，不到一半出现在与基线分支的差异里。
    remedy: 在改造对照表中只列出相对基线分支确实改动过的文件，并写明完整路径。
  - id: efficiency-report-missing
    dimension: 提效设计合理性
    when: ["efficiency_report.exists == false"]
    at_most: 50%
    why: 仓库中没有写有内容的 efficiency-report.md。
    remedy: 提交 efficiency-report.md，写明问题、改进前后的流程、自动化环节和局限性。
  - id: ai-log-short
    dimension: AI使用日志
    when: ["ai_log.records < 3"]
    at_most: 30%
    why: AI使用日志少于3条记录。
    remedy: 在 _AI_USAGE_LOG.md 中至少写3条记录，每条写明范式步骤、修改摘要和涉及文件。
  - id: self-rating-overclaimed
    dimension: 开发范式设计清晰度
    when: ["grade.overclaimed == true"]
    at_most: 60%
    why: 自评等级高于仓库中的文件所能支持的等级。
    remedy: A级需要指令文件、Skill和规则且都不为空，B级需要指令文件或Skill。补齐文件，或据实降低自评等级；谦虚不扣分。
