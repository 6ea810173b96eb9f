category: track1

guidelines:
  - key: 场景价值
    text: |
      本维度满分 ${dim.maxScore} 分，评的是这个 Agent 是否解决了一个真实的问题。
      - 问题与用户：须说出具体的用户、使用场合和现有做法的不足。依据指数据、访谈或实例；市场口号不是依据。
      - 方案契合度：对照已实现的功能，而不是规划中的功能。固定规则或一次模型调用就能同样做到的，最多算部分契合。
      - 效果证据：结果须附测量方法或可重跑的脚本。没有出处的百分比按断言处理。
  - key: Agent闭环
    text: |
      本维度满分 ${dim.maxScore} 分，只看源码。从任务入口出发，沿着“感知、规划、执行、反馈”走一遍。
      - 感知与规划：找到把任务和环境交给模型、再按模型输出选择下一步的代码。顺序写死的流水线不是动态规划。
      - 工具执行：找到工具的定义、分发、真实的执行和结果回传。返回固定数据的工具不算可用。
      - 反馈与纠错：找到检查结果的代码，以及检查结果如何改变下一步；循环须有停止条件。
      - 记忆与状态：写入和读取都要找到。只写不读的不算使用。
      使用现成框架不扣分，但须看到本项目对它的实际配置和调用；仅在依赖中列出不算。
  - key: 开发范式
    text: |
      本维度满分 ${dim.maxScore} 分，评的是系统结构和开发方法。
      - 架构清晰：以源码的实际划分为准。看模型调用、工具、提示词和业务逻辑能否各自修改；架构图不能代替代码。
      - 开发流程：文档所说的协作步骤，应在仓库里留下指令文件、规则、规格或计划等产物。
      - 测试与健壮性：测试须对核心行为有断言；模型或工具超时、报错、返回无法解析的内容时，应有处理。
  - key: 规模
    text: |
      本维度满分 ${dim.maxScore} 分，评的是参赛者自己完成的工作量。
      - 代码规模：行数和语言以程序的统计为准，不要自行估算。
      - 功能数量：逐个列出用户可以触发、且已实现到产生结果的功能。同一功能的不同参数只算一个；脚手架、第三方代码和生成的代码不计。
  - key: 演示与文档
    text: |
      本维度满分 ${dim.maxScore} 分，评的是读者能否看懂这个 Agent 的应用场景，并自己跑通一次任务。
      - README 完整性：项目说明、安装步骤（含模型与密钥的配置）、使用示例，各须有实际内容。
      - 演示材料：须展示从提出任务到得到结果的完整过程。你看不到图片和视频，只能依据文字说明及文件是否存在；不要猜测其内容。
      - 文档一致性：文档提到的路径、命令和能力在源码中存在。标明为计划的内容不算不一致。
  - key: AI使用日志
    text: |
      本维度满分 ${dim.maxScore} 分，评的是开发这个 Agent 时如何借助 AI。Agent 自己的运行日志不算。
      - AI使用记录：看记录是否覆盖构思、设计、编码和测试；内容重复的只算一条。
      - 调用细节：看是否写明所用的工具或模型、提出的要求，以及采纳、修改或放弃了什么。
      - 真实性验证：抽查记录涉及的文件和改动，确认它们存在且与描述相符。

filters:
  - key: 场景价值
    patterns: ["README*", "**/docs/**/*.md", "*PROJECT_OVERVIEW*", "*eval*", "*benchmark*", "!**/node_modules/**"]
  - key: Agent闭环
    patterns: ["*agent*", "*tool*", "*plan*", "*memory*", "*prompt*", "*graph*", "*workflow*", "main.*", "app.*",
               "index.*", "!**/node_modules/**"]
  - key: 开发范式
    patterns: ["README*", "*design*", "*architecture*", "*架构*", "AGENTS.md", "CLAUDE.md", "SKILL.md", "*.mdc",
               "specs/", "test/", "tests/", "!**/node_modules/**"]
  - key: 规模
    patterns: ["*.py", "*.js", "*.jsx", "*.mjs", "*.ts", "*.tsx", "*.vue", "*.svelte", "*.go", "*.rs", "*.java",
               "*.kt", "*.c", "*.cc", "*.cpp", "*.cs", "*.rb", "*.php", "*.swift", "*.dart", "*.sh", "*.ipynb",
               "!**/node_modules/**"]
  - key: 演示与文档
    patterns: ["README*", "**/docs/**/*.md", "*demo*", "*演示*", "examples/", "!**/node_modules/**"]
  - key: AI使用日志
    patterns: ["*ai?usage*", "*ai?log*", "*AI*日志*", "!**/node_modules/**"]

criteria:
  - dimension: 场景价值
    key: 问题与用户
    proof: document
    terms: [场景, 用户, 痛点, 问题, 背景, 现状, problem, user, motivation, use case, why]
  - dimension: 场景价值
    key: 方案契合度
    proof: code
    terms: [方案, 功能, 任务, solution, feature, agent, task, run, main, handler]
  - dimension: 场景价值
    key: 效果证据
    terms: [效果, 评测, 准确率, 案例, 对比, 结果, evaluation, benchmark, accuracy, results, case study]
  - dimension: Agent闭环
    key: 感知与规划
    proof: code
    terms: [感知, 规划, 计划, 决策, plan, planner, observe, decide, reason, next step, loop, prompt, messages, graph]
  - dimension: Agent闭环
    key: 工具执行
    proof: chain
    terms: [工具, 调用, 执行, tool, tools, tool_calls, function call, dispatch, invoke, execute, action, mcp]
  - dimension: Agent闭环
    key: 反馈与纠错
    proof: code
    terms: [反馈, 反思, 纠错, 重试, reflect, critic, verify, validate, retry, replan, max_steps, max_iterations, error]
  - dimension: Agent闭环
    key: 记忆与状态
    proof: code
    terms: [记忆, 状态, 会话, memory, state, history, session, checkpoint, store, save, load, retrieve, vector]
  - dimension: 开发范式
    key: 架构清晰
    proof: code
    terms: [架构, 模块, 分层, architecture, module, interface, class, service, client, config]
  - dimension: 开发范式
    key: 开发流程
    terms: [范式, 流程, 规格, 规则, 协作, workflow, spec, rules, instructions, AGENTS, CLAUDE]
  - dimension: 开发范式
    key: 测试与健壮性
    proof: code
    terms: [测试, 异常, 超时, test, assert, expect, try, catch, except, timeout, retry]
  - dimension: 规模
    key: 功能数量
    proof: code
    terms: [功能, 命令, 接口, feature, command, route, endpoint, tool, handler, page]
  - dimension: 演示与文档
    key: README
    proof: document
    terms: [简介, 安装, 配置, 使用, 示例, overview, install, configure, usage, example]
  - dimension: 演示与文档
    key: 演示材料
    terms: [演示, 截图, 视频, 录屏, 示例, demo, screenshot, video, gif, example, transcript]
  - dimension: 演示与文档
    key: 文档一致性
    proof: checked
    facts: [claims.found_share]
  - dimension: AI使用日志
    proof: document
    terms: [日志, 记录, 提示词, 模型, 工具, 采纳, 摘要, log, prompt, model, tool, summary]
  - dimension: AI使用日志
    key: 真实性验证
    proof: checked
    terms: [涉及文件, 文件, 路径, files, path, changed]

rules:
  - id: agent-start-failed
    dimension: Agent闭环
    when: ["run.start_ok == false"]
    at_most: 50%
    why: 项目启动失败。
    remedy: 在全新克隆的仓库中安装并启动项目；必要时在提交时写明启动命令。
  - id: size-tiny
    dimension: 规模
    criterion: 代码规模
    when: ["size.source_lines < 100"]
    at_most: 0
    why: 源码不足100行。
  - id: size-small
    dimension: 规模
    criterion: 代码规模
    when: ["size.source_lines >= 100", "size.source_lines < 500"]
    at_least: 25%
    at_most: 25%
    why: 源码有100至499行。
  - id: size-medium
    dimension: 规模
    criterion: 代码规模
    when: ["size.source_lines >= 500", "size.source_lines < 1500"]
    at_least: 50%
    at_most: 50%
    why: 源码有500至1499行。
  - id: size-large
    dimension: 规模
    criterion: 代码规模
    when: ["size.source_lines >= 1500", "size.source_lines < 3000"]
    at_least: 75%
    at_most: 75%
    why: 源码有1500至2999行。
  - id: size-very-large
    dimension: 规模
    criterion: 代码规模
    when: ["size.source_lines >= 3000"]
    at_least: 100%
    why: 源码达到3000行。
  - id: readme-missing
    dimension: 演示与文档
    criterion: README
    when: ["readme.exists == false"]
    at_most: 0
    why: 仓库中没有写有内容的 README。
    remedy: 添加 README，写明项目用途、安装步骤和使用示例。
  - id: ai-log-missing
    dimension: AI使用日志
    when: ["ai_log.records < 1"]
    at_most: 0
    why: 没有找到AI使用记录。
    remedy: 在 _AI_USAGE_LOG.md 中逐条记录所用工具、提出的要求和涉及的文件。
