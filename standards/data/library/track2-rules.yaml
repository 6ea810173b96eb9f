# A ceiling rests on an absence that is certain. A floor rests on a cross-check, and always on
# `claims.in_source`, so that documents which point at no real source earn nothing by their form.
category: track2-ide
rules:
  # The six hard rules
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

  # The workflow
  - id: self-rating-too-high
    dimension: 开发范式设计清晰度
    criterion: 自评等级合理性
    when: ["grade.overclaimed == true"]
    at_most: 50%
    why: 自评等级虚高，本项最多得一半分。
    remedy: 补齐该等级要求的文件，或据实降低自评等级。
  - id: self-rating-honest
    dimension: 开发范式设计清晰度
    criterion: 自评等级合理性
    when: ["grade.overclaimed == false", "grade.claimed != A", "claims.in_source >= 1"]
    at_least: 100%
    why: 自评等级不高于文件所支持的等级；据实或谦虚都得满分。
  - id: self-rating-a-has-files
    dimension: 开发范式设计清晰度
    criterion: 自评等级合理性
    when: ["grade.claimed == A", "grade.supported == A", "claims.in_source >= 1"]
    at_least: 50%
    why: 自评A级，指令文件、Skill和规则齐备且不为空；内容是否完整另行评判。
  - id: steps-match-log
    dimension: 开发范式设计清晰度
    criterion: 范式与日志一致性
    when: ["workflow.log_match == full", "claims.in_source >= 1"]
    at_least: 100%
    why: AI使用日志中的步骤名称与设计文档中的范式步骤完全一致。
  - id: steps-meet-log
    dimension: 开发范式设计清晰度
    criterion: 范式与日志一致性
    when: ["workflow.log_match != full", "workflow.log_match != none", "claims.in_source >= 1"]
    at_least: 40%
    why: AI使用日志使用了设计文档中的部分步骤名称。
  - id: steps-partly-match-log
    dimension: 开发范式设计清晰度
    criterion: 范式与日志一致性
    when: ["workflow.log_match == partial"]
    at_most: 60%
    why: AI使用日志中有设计文档里没有的步骤名称。
    remedy: 日志的“范式步骤”一栏只使用设计文档中的步骤名称，一字不差。
  - id: steps-differ-from-log
    dimension: 开发范式设计清晰度
    criterion: 范式与日志一致性
    when: ["workflow.log_match == none"]
    at_most: 0
    why: AI使用日志中的步骤名称在设计文档里一个也没有。
    remedy: 日志的“范式步骤”一栏只使用设计文档中的步骤名称，一字不差。
  - id: steps-without-log
    dimension: 开发范式设计清晰度
    criterion: 范式与日志一致性
    when: ["ai_log.records == 0"]
    at_most: 0
    why: 没有AI使用日志记录可与范式步骤对照。
    remedy: 提交AI使用日志，每条记录写明范式步骤。

  # The IDE tiers end at 6, 13 and 20 of 20. Reaching one earns only its lower part.
  - id: ide-no-shortcut-or-menu
    dimension: IDE集成深度
    criterion: IDE集成深度
    when: ["ide.has_shortcut_or_menu == false"]
    at_most: 30%
    why: 没有注册快捷键或菜单，止于基础层。
    remedy: 注册快捷键或菜单，例如 package.json 中的 contributes.keybindings 或 contributes.menus。
  - id: ide-no-context
    dimension: IDE集成深度
    criterion: IDE集成深度
    when: ["ide.has_context == false"]
    at_most: 30%
    why: 源码中没有获取编辑器上下文的实现，止于基础层。
    remedy: 在源码中读取当前文件、选区或诊断信息，并在设计文档中写明文件和函数名。
  - id: ide-no-auto-context
    dimension: IDE集成深度
    criterion: IDE集成深度
    when: ["ide.has_auto_context == false"]
    at_most: 65%
    why: 没有自动获取上下文，未达到深度层。
    remedy: 监听保存、切换文件等编辑器事件，或提供设置了 alwaysApply 的规则。
  - id: ide-one-integration
    dimension: IDE集成深度
    criterion: IDE集成深度
    when: ["ide.has_two_integrations == false"]
    at_most: 65%
    why: 集成方式不足两种，未达到深度层。
    remedy: 再提供一种集成方式，例如命令行、Cursor 规则或 OpenCode 命令。
  - id: ide-basic-tier
    dimension: IDE集成深度
    criterion: IDE集成深度
    when: ["ide.commands_implemented >= 1", "claims.found_share >= 0.8", "claims.in_source >= 1"]
    at_least: 10%
    why: 达到基础层：命令或触发词已注册且有实现，声明与源码相符。
  - id: ide-advanced-tier
    dimension: IDE集成深度
    criterion: IDE集成深度
    when:
      - ide.commands_implemented >= 1
      - ide.has_shortcut_or_menu == true
      - ide.has_context == true
      - claims.found_share >= 0.8
      - claims.in_source >= 1
    at_least: 30%
    why: 达到进阶层：另有快捷键或菜单，并获取编辑器上下文。
  - id: ide-deep-tier
    dimension: IDE集成深度
    criterion: IDE集成深度
    when:
      - ide.commands_implemented >= 1
      - ide.has_shortcut_or_menu == true
      - ide.has_context == true
      - ide.has_auto_context == true
      - ide.has_two_integrations == true
      - claims.found_share >= 0.8
      - claims.in_source >= 1
    at_least: 50%
    why: 达到深度层：另有自动上下文和两种以上集成方式。

  # Installing, scale and documents
  - id: install-command-fits
    dimension: 稳定性与易用性
    criterion: 安装方式清晰
    when: ["readme.install_matches == true", "claims.in_source >= 1"]
    at_least: 40%
    why: README 给出了安装命令，仓库中有它所需的依赖清单。
  - id: counts-match
    dimension: 规模、功能点、技术难度
    criterion: 范式复杂度
    when: ["overview.counts_match == true", "claims.in_source >= 1"]
    at_least: 100%
    why: 自评的步骤数与设计文档一致，Skill数和规则数不多于实有文件。
  - id: counts-differ
    dimension: 规模、功能点、技术难度
    criterion: 范式复杂度
    when: ["overview.counts_match == false"]
    at_most: 67%
    why: 自评的范式步骤数与设计文档中的步骤数不符。
    remedy: 让 _PROJECT_OVERVIEW.md 中的步骤数与设计文档一致。
  - id: phases-match-log
    dimension: 规模、功能点、技术难度
    criterion: 覆盖面
    when: ["overview.phases_match == true", "ai_log.records >= 3", "claims.in_source >= 1"]
    at_least: 100%
    why: 自评覆盖的每个开发环节在AI使用日志中都有记录。
  - id: phases-not-in-log
    dimension: 规模、功能点、技术难度
    criterion: 覆盖面
    when: ["overview.phases_match == false"]
    at_most: 67%
    why: 自评覆盖的开发环节中，有的在AI使用日志里没有记录。
    remedy: 只列出日志中有记录的环节，或补上相应的记录。
  - id: integration-implemented
    dimension: 规模、功能点、技术难度
    criterion: 集成方式与技术难度
    when: ["ide.commands_implemented >= 1", "ide.integrations >= 1", "claims.in_source >= 1"]
    at_least: 25%
    why: 至少一种集成方式在源码中有实现。
  - id: readme-missing
    dimension: 演示与文档
    criterion: README 完整性
    when: ["readme.exists == false"]
    at_most: 0
    why: 没有写有内容的 README。
    remedy: 提交 README.md，写明项目说明、安装步骤和使用示例。
  - id: readme-present
    dimension: 演示与文档
    criterion: README 完整性
    when: ["readme.has_install == true", "readme.has_usage == true", "claims.in_source >= 1"]
    at_least: 50%
    why: 有 README，含安装和使用说明，且文档指向真实的源码。
  - id: documents-match-source
    dimension: 演示与文档
    criterion: 文档一致性
    when: ["claims.found_share >= 0.9", "claims.in_source >= 1"]
    at_least: 100%
    why: 文档提到的路径和函数名至少九成在源码中存在。
  - id: documents-differ-from-source
    dimension: 演示与文档
    criterion: 文档一致性
    when: ["claims.found_share < 0.5", "claims.missing >= 3"]
    at_most: 0
    why: 文档提到的路径和函数名过半在源码中不存在。
    remedy: 改正或删去文档中找不到的路径和函数名。

  # The AI log
  - id: ai-log-empty
    dimension: AI使用日志
    criterion: AI使用记录
    when: ["ai_log.records == 0"]
    at_most: 0
    why: 没有AI使用记录。
    remedy: 提交AI使用日志，每次使用写一条记录。
  - id: ai-log-covers-phases
    dimension: AI使用日志
    criterion: AI使用记录
    when: ["ai_log.traced_records >= 3", "ai_log.phases >= 3", "claims.in_source >= 1"]
    at_least: 50%
    why: 日志覆盖至少三个开发环节，且至少三条记录指向真实的源码。
  - id: ai-log-traceable
    dimension: AI使用日志
    criterion: 真实性验证
    when: ["ai_log.traced_records >= 3", "ai_log.files_share >= 0.9", "claims.in_source >= 1"]
    at_least: 100%
    why: 日志涉及的文件至少九成在仓库中存在。
  - id: ai-log-files-missing
    dimension: AI使用日志
    criterion: 真实性验证
    when: ["ai_log.files_share < 0.5", "ai_log.files_missing >= 2"]
    at_most: 50%
    why: 日志涉及的文件过半在仓库中不存在。
    remedy: “涉及文件”一栏写仓库中现有的路径。
