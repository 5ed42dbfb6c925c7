## 目标为何没有达成

goal-error = 程序出错：{ $message }
goal-error-at = 程序在第 { $number } 行出错：{ $message }
goal-out-of-time = 程序没有在时限内结束。
goal-out-of-memory = 程序所需的内存超过了上限。
goal-too-long = 程序打印、保存或调度的内容太多，无法保留。
goal-crash = rddscope 在运行这个程序时崩溃了。
goal-starved = 没有执行器存活，作业将永远等待。
goal-never-struck = 目标里的故障无法发生：这次运行没有“{ $moment }”这一时刻。
goal-measure = 实际 { $measure } = { $found }，要求 { $wanted }。
goal-measure-absent = 这次运行里没有“{ $measure }”，要求 { $wanted }。
goal-output = 输出中，{ $difference }。
goal-saved = { $path } 中，{ $difference }。
goal-not-saved = 程序没有在 { $path } 保存任何内容。
goal-line-differs = 第 { $number } 行是“{ $found }”，而不是“{ $wanted }”
goal-line-extra = 第 { $number } 行“{ $found }”是多余的
goal-line-missing = 缺少一行“{ $wanted }”
goal-uses = 第 { $number } 行使用了 { $operator }。
goal-lacks = 没有作业用到 { $operators }。
goal-recovery-tasks = { $trial }最多允许 { $most } 个任务。
goal-recovery-partitions = { $trial }最多允许 { $most } 个分区。

## 一次故障的后果

trial-changes = 第 { $step } 步之后，{ $fault }。{ $change }
trial-costs = 第 { $step } 步之后，{ $fault }。多运行 { $tasks } 个任务，多计算 { $partitions } 个分区，延迟 { $millis } 毫秒。
trial-kill = 执行器 { $id } 宕机
trial-late-result = 执行器 { $id } 在汇报结果时宕机
trial-fail-task = 执行器 { $id } 上的一个任务失败
trial-silence = 执行器 { $id } 不再响应
trial-slow = 执行器 { $id } 变慢
trial-kill-node = 节点 { $id } 宕机
trial-kill-store = TiKV store { $id } 宕机
trial-lose-block = 缓存块 { $block } 丢失
trial-output = 输出变了：{ $difference }。
trial-file = 保存的文件 { $path } 变了。
trial-rows = 外部存储最终有 { $found } 行，而不是 { $calm } 行。
trial-table = 表 { $name } 最终的内容变了。

## 提交的作业

mark-cannot-open = 无法读取文件：{ $why }。
mark-unknown-kind = 这不是脚本（.scala、.py）、notebook（.ipynb）或下载的提交文件。
mark-too-large = 文件超过了 { $most } MiB。
mark-program-too-large = 程序的源代码超过了 { $most } MiB。
mark-not-utf8 = 文件不是 UTF-8 文本。
mark-broken = 文件已损坏：{ $why }。
mark-unknown-version = 提交文件使用第 { $version } 版格式，当前版本无法识别。
mark-not-source = 提交文件里的“{ $path }”不是源文件。
mark-no-cells = notebook 里没有单元格。
mark-language = rddscope 不支持 { $language } 语言的 notebook。
mark-not-one = 请只提交一个脚本、notebook 或下载的提交文件。实际有 { $count } 个。
mark-other-lesson = 它是为另一节课“{ $id }”提交的。
mark-caption = { $file }，“{ $title }”的目标 { $number }。{ $found }
mark-link-too-long = 链接太长，单元格放不下。请在页面里批改这个文件来重放。
