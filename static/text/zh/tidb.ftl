## The views

tidb-tables = 表
tidb-keys = 键
tidb-regions = Region
tidb-monitor = 作业监控
tidb-no-tables = 数据库里还没有表。
tidb-faults = 在这一步之后注入故障
tidb-crash-driver = 让驱动器崩溃
tidb-stall-driver = 停顿 30 秒
tidb-other-reads = 加入读者
tidb-other-writes = 加入写者
tidb-kill-store = 杀死 Store { $store }
tidb-restart-store = 重启 Store { $store }
tidb-commits = { $count } 次普通提交
tidb-committed = 已于 { $ts } 提交
tidb-not-committed = 尚未提交
tidb-never-committed = 未能提交
tidb-rolled-back = 已回滚
tidb-nothing-written = 没有要写的数据
tidb-locks = { $count } 个锁
tidb-commit-point = 提交点
tidb-commit-point-go = 提交点：
tidb-just-before = 之前
tidb-just-after = 之后

## Tables and keys

tidb-tables-about = 此刻开始的读者会看到的内容。
tidb-table-lock = 表锁
tidb-lock = 锁
tidb-lock-committed = 已提交
tidb-lock-hides = 不可见：{ $value }
tidb-lock-deletes = 不可见：删除
tidb-no-row = 没有这一行
tidb-some-keys = 只显示最先写入的 { $count } 行。
tidb-key = 键
tidb-lock-cf = lock：start_ts 和值
tidb-write-cf = write：commit_ts 和值
tidb-reader-sees = 读者看到
tidb-keys-about = 时间戳由毫秒数和计数器组成。展开一个键可以看到它的字节。每个表和索引只显示最先写入的 { $count } 个键及其最新的几个版本。
tidb-region-on = Region { $region }，位于 Store { $store }：{ $table }
tidb-region-down = Region { $region }，没有 Leader：{ $table }
tidb-of-index = 索引 { $index } 的一项
tidb-began = 事务开始于 { $ts }
tidb-secondary = 它的 Primary 是 { $primary }
tidb-primary = Primary；还能存活 { $seconds } 秒
tidb-primary-expired = Primary；已过期
tidb-put-long = Put，值在 default 中：{ $value }

## Regions

tidb-store = TiKV Store { $store }
tidb-store-dead = Store { $store } 已宕机
tidb-store-load = 写入 { $total } 个键中的 { $keys } 个
tidb-region = Region { $region }
tidb-region-from = 起于
tidb-region-holds = { $table } · 键 { $keys } · 锁 { $locks }
tidb-hot = 热点
tidb-electing = 选举中
tidb-no-quorum = 没有一个 Region 拥有多数副本，所以都不能读写。
tidb-tiflash-has = TiFlash 持有 { $tables } 的列存副本。
tidb-raft-is-modelled = 每个 Region 显示在它的 Leader 处，并在每个 Store 上各有一个副本。Raft 是模拟的：选举需要 10 秒，Region 需要两个存活的 Store。

## The job monitor

tidb-write = 第 { $line } 行的写入，目标是 { $tables }
tidb-phase = 阶段
tidb-phase-state = 状态
tidb-phase-progress = Spark 的工作
tidb-phase-keys = 键
tidb-phase-millis = 模拟毫秒
tidb-phase-done = 完成
tidb-phase-running = 进行中
tidb-phase-crashed = 崩溃
tidb-phase-failed = 失败
tidb-phase-tasks = { $jobs } 个作业，{ $done }/{ $tasks } 个任务
tidb-phase-name = { $phase ->
    [Check] 检查数据
    [LockTables] 锁表
    [Validate] 校验各行
    [FindConflicts] 检测冲突
    [ChoosePrimary] 编码并选出 Primary
    [PreSplit] 预切分 Region
    [PrewritePrimary] 预写 Primary
    [PrewriteSecondaries] 预写 Secondary
    [CommitPrimary] 提交 Primary
   *[CommitSecondaries] 提交 Secondary
    }
tidb-reads = 读取
tidb-read = 表
tidb-read-at = { $table }，第 { $line } 行
tidb-snapshot = 快照 { $ts }
tidb-path = 访问路径：代价
tidb-path-cost = { $path }：{ $cost }
tidb-path-table = 全表扫描
tidb-path-covering = 只读索引 { $index }
tidb-path-lookup = 先读索引 { $index }，再回表
tidb-path-tiflash = TiFlash 扫描
tidb-pushed = 在存储层完成
tidb-rows = 行数
tidb-scanned = 扫描 { $count }
tidb-sent = 发给 Spark { $count }
tidb-totals = 至今提交的普通事务：{ $commits }。模拟时间：{ $millis } 毫秒。

## The narration

tidb-client-driver = 驱动器
tidb-client-task = 分区 { $partition } 的任务
tidb-client-session = 一个 TiDB 会话
step-tidb-statement = TiDB 执行 **{ $sql }**{ $rows ->
    [0] 。
   *[other] ：{ $rows } 行。
    }
step-tidb-committed = TiDB 执行 **{ $sql }**，并于 { $ts } 提交。
step-tidb-refused = **{ $sql }** 失败，没有改变任何数据：{ $error }
step-tidb-planned = TiSpark 将按代价最低的路径（**{ $path }**）读取 **{ $table }**。所有任务都读 { $ts } 的快照。
step-tidb-scanned = { $who }询问 { $regions } 个 Region。存储层**扫描 { $scanned } 行，发给 Spark { $sent } 行**。
step-tidb-write = 第 { $line } 行开始**一个事务**，写入 { $tables }。
step-tidb-phase = **{ $name }。**{ $phase ->
    [Check] 持久化各个 DataFrame，并检查是否为空。
    [LockTables] 旧版 TiSpark 用这种办法挡住其他写者。
    [Validate] 作业统计每个表的行数、转换类型并检查 NOT NULL。
    [FindConflicts] 通过 Shuffle 为每个键保留一行，再由任务到 TiKV 中查找这些键。
    [ChoosePrimary] 行和索引项变成键值对。第一个键值对就是 Primary。
    [PreSplit] 大的写入先采样，再分散到新的 Region；小的写入交给一个任务。
    [PrewritePrimary] 两阶段提交从驱动器上开始。
    [PrewriteSecondaries] 执行器锁住其余所有键，每个锁都指向 Primary。
    [CommitPrimary] 所有键都已锁住，但仍然什么都不可见。下一次写入将决定结果。
   *[CommitSecondaries] 执行器把剩下的锁换成版本记录。
    }
step-tidb-began = PD 为事务分配 **start_ts：{ $ts }**。它的锁都会带上这个数。
step-tidb-split = 驱动器按样本的分位点切分键范围，PD 把 **{ $regions } 个新 Region** 打散到各个 Store。
step-tidb-primary-locked = 驱动器在 Region { $region } 中**锁住 Primary 键**。这一个键将决定其他所有键的命运。
step-tidb-prewritten = { $who }在 Store { $store } 的 Region { $region } 中**预写 { $keys } 个键**。新值留在锁里，读者看不到。
step-tidb-heartbeat = 驱动器的**心跳**让 Primary 的锁再存活 20 秒，别人就不会认为事务已死。
step-tidb-commit-point = **提交点。**驱动器于 { $ts } 提交 Primary 键。从此读者能看到全部新行，包括仍被锁住的行。
step-tidb-secondaries = { $who }在 Region { $region } 中**提交 { $keys } 个键**。这只是收尾，结果早已确定。
step-tidb-ended = **写入结束**，程序继续执行。
step-tidb-failed = **写入失败**：{ $error }
step-tidb-met = { $who }在 Region { $region } 遇到 { $locks } 个锁，于是查询 Primary 键。
step-tidb-forward = 它已提交，所以这些锁被**前滚**。
step-tidb-back = 它没有按时提交，所以这些锁被**回滚**。
step-tidb-bypassed = 它的锁尚未过期，所以读者**读取旧值**。
step-tidb-blocked = 它的锁尚未过期，所以写者**只能等待或放弃**。
step-tidb-backed-off = { $who }发现 Region { $region } 没有 Leader，于是**重试了 { $millis } 毫秒**。Spark 看不到任何失败。
step-tidb-store-lost = **Store { $store } 宕机。**数据没有丢失：另外两个 Store 持有副本，并为 { $leaders } 个 Region 选出新的 Leader。
step-tidb-no-quorum = **Store { $store } 宕机**，多数派不复存在。在有 Store 恢复之前无法读写。
step-tidb-store-back = **Store { $store } 恢复**，作为 Follower 追上进度。
step-tidb-crashed = **驱动器崩溃**，它的执行器也随之结束。没有人来清理：已提交的数据还在，所有的锁也还在。
step-tidb-stalled = **{ $seconds } 秒过去了**，没有心跳。现在谁遇到未提交的锁，都可以把它回滚。
