view-batches = 批次
view-connections = 连接
view-places = 运行位置
operator-stream = 流处理

batches-number = 批次 { $number }
batches-processing = 处理时间
batches-delay = 调度延迟
batches-interval = 批次间隔
batches-queued = 排队中
batches-earlier = 更早的批次
batches-later = 更晚的批次
batches-open-cell = 点击 RDD 查看它的图。
batches-cell = { $operation }，批次 { $batch }：{ $rdd }，{ $states }。{ $content }
batches-not-computed = 未计算
batches-computed = 已计算
batches-running = 运行中
batches-cached = 已缓存
batches-checkpointed = 已写检查点
batches-lost = 已丢失
batches-recomputed = 已重算
batches-forgotten = 已遗忘
batches-empty = 空
batches-failed = 失败
batches-jobs = { $count ->
        [0] 没有作业
       *[other] { $count } 个作业
    }
batches-unused = 没有输出用到它
batches-plan = { $class }。它的 RDD 保留 { $remember }。
batches-plan-checkpoints = { $class }。它的 RDD 保留 { $remember }，每 { $every } 写一次检查点。

feed-source = 发送到哪个流
feed-line = 要发送的一行
feed-socket = 向套接字输入一行
feed-file = 向新文件输入一行
feed-batch = 批次
feed-send = 发送
feed-clear = 清空输入
feed-paused = { $count } 个批次后暂停
feed-more = 再运行 { $count } 个

pattern-driver = 在驱动器上创建
pattern-record = 每条记录一个
pattern-partition = 每个分区一个
pattern-pool = 每个执行器一个连接池
pattern-unclear = 每个任务一个，只写一条记录
connections-pattern = 写法
connections-opened = 打开的连接
connections-time = 每批耗时（模拟）
connections-writes = 写入次数
connections-line = 第 { $line } 行
connections-fails = 失败：{ $why }
connections-by-process = 各进程的情况
connections-legend = + 打开，− 关闭，↻ 复用，✕ 丢失
connections-open-now = 当前打开
connections-driver = 驱动器
connections-executor = 执行器 { $id }
connections-dead-executor = 执行器 { $id }（已死亡）

writes-store = 经过 { $writes } 次写入，外部存储中有 { $rows } 行。
writes-repeated = 有 { $count } 个分区被写了不止一次：
writes-attempt = 阶段 { $stage }，分区 { $partition }，尝试 { $attempt }
writes-succeeded = 成功
writes-failed = 未完成
writes-rows = 新增 { $added } 行，覆盖 { $replaced } 行

finding-no-action = 没有行动操作的输出
finding-no-action-what = { $operation } 在 { $batches } 个批次中都没有调用行动操作。转换操作是惰性的，所以什么也没有计算，输入被直接丢弃。
finding-no-action-fix = 对 RDD 调用 foreach、foreachPartition、collect 或其他行动操作。
finding-per-record = 每条记录一个连接
finding-per-record-what = 这个输出打开了 { $opened } 个连接，而每个任务一个、共 { $tasks } 个就够了。
finding-per-record-fix = 在 foreachPartition 里只打开一个，或在那里从连接池借用。

places-about = 传给流和 RDD 的函数在哪里运行。只是被它们按名字调用的函数可能没有标签。
places-main = 驱动器，一次
places-batch = 驱动器，每个批次
places-executors = 执行器

step-stream-source = 第 { $line } 行：**{ $operation }** 声明一个输入流。它将为每个批次提供一个 RDD，但现在一个也没有。
step-stream-stateless = 第 { $line } 行：**{ $operation }** 声明一个 { $class }，即由父流的 RDD 生成每批 RDD 的规则。现在什么都不运行。
step-stream-window = 第 { $line } 行：**{ $operation }** 声明一个覆盖最近 { $length } 的**窗口**，每 { $slide } 生成一个新 RDD。
step-stream-state = 第 { $line } 行：**{ $operation }** 声明**状态**：每个批次的 RDD 还将依赖上一批的 RDD。
step-stream-output = 第 { $line } 行：**{ $operation }** 是**输出操作**。只有通向输出操作的流才会被计算。
step-stream-started = 第 { $line } 行**启动定时器**，每 { $interval } 触发一次。此后不能再声明新的流。
step-stream-paused = 在 Spark 中，第 { $line } 行会一直等待。这里它**在 { $count } 个批次后返回**；可在“批次”标签页继续运行。
step-stream-stopped = 第 { $line } 行**停止**所有流，{ $count ->
        [0] 没有批次还在等待。
       *[other] 排队中的 { $count } 个批次不会再被处理。
    }
step-batch-idle = 定时器触发**批次 { $batch }**，但此刻没有输出拿到 RDD，所以没有作业。
step-batch-submitted = **批次 { $batch }** 已生成：{ $rdds } 个流有了新的 RDD。{ $ahead ->
        [0] 接下来运行它的输出。
       *[other] 它在 { $ahead } 个批次之后**排队**。
    }
step-batch-done = **批次 { $batch }** 完成，用时 { $took }。{ $forgotten ->
        [0] { "" }
       *[other] 各个流**遗忘了 { $forgotten } 个旧 RDD**，之后的批次不会再用到它们。
    }
step-batch-late = **批次 { $batch }** 等待了 { $waited }，处理用时 { $took }，超过了 { $interval } 的间隔，所以**积压在增长**。
step-output-started = 第 { $line } 行：**驱动器**用 RDD { $rdd } 为批次 { $batch } 运行 **{ $operation }**。只有其中的行动操作才会到达执行器。
step-output-ended = 第 { $line } 行的输出处理完了这个批次，{ $jobs ->
        [0] 它**没有运行作业**，所以什么也没有计算。
       *[other] 共运行 { $jobs } 个作业。
    }
step-output-failed = 第 { $line } 行的输出**失败**，Spark 不会重试：{ $why }
step-on-driver = 驱动器
step-on-executor = 执行器 { $id }
step-connections = 第 { $line } 行，在 **{ $place }** 上：打开 **{ $opened } 个连接**，关闭 { $closed } 个，向外部存储写入 { $writes } 次。Spark 无法撤销写入。
step-connection-reused = 第 { $line } 行，在 **{ $place }** 上：连接池**借出一个已打开的连接**，{ $writes } 次写入无需新建连接。
step-connections-expired = { $place } 上的连接池**关闭了 { $count } 个连接**，它们已有一段时间无人借用。
