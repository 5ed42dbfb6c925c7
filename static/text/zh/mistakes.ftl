lesson-bad-line = 第 { $line } 行：{ $problem }
lesson-bad-start = 第一行必须是 `{ $start }`
lesson-bad-version = 它使用第 { $version } 版格式，当前版本无法识别
lesson-bad-missing = 缺少 `{ $name }`
lesson-bad-field = 应为 `name: value` 的形式
lesson-bad-name = 未知字段 `{ $name }`
lesson-bad-value = `{ $value }` 不是 `{ $name }` 的有效值
lesson-bad-number = `{ $word }` 不是数字
lesson-bad-fault = 未知故障 `{ $fault }`
lesson-bad-no-moment = 故障须以发生时刻结尾，例如 `after job 0`
lesson-bad-moment = 未知时刻 `{ $moment }`
lesson-bad-measure = 未知度量 `{ $measure }`
lesson-bad-labels = `compared` 需要两行，每次运行一个标签
lesson-bad-section = 未知的小节 `=== { $name }`
lesson-bad-section-meant = 未知的小节 `=== { $name }`，是想写 `{ $meant }` 吗
lesson-bad-section-version = 小节 `=== { $name }` 要求第一行是 `rddscope lesson { $version }`
lesson-bad-section-start = 小节须在行首以 `===` 加一个空格开始
lesson-bad-file-name = 文件需要名字，例如 `=== file input.txt`
lesson-bad-file-twice = 已经有文件 `{ $name }` 了
lesson-bad-file = 这个目标看不到文件 `{ $name }`
lesson-bad-check = 未知的检查 `{ $check }`；检查形如 `shuffles <= 1` 或 `avoids groupByKey`
lesson-bad-lines = `---` 下面的行需要 `check: output` 或 `check: saved PATH`
lesson-bad-operator = Spark 没有 `{ $name }` 这个算子
lesson-bad-operator-meant = Spark 没有 `{ $name }` 这个算子，是想写 `{ $meant }` 吗
lesson-bad-never = 时刻 `{ $moment }` 从未到来
lesson-bad-absent = 这次运行里没有 `{ $measure }`
lesson-bad-figure = 数字有误：`{ $measure }` 是 { $found }，不是 { $figure }
lesson-bad-program = 课程的运行没有按预期结束。{ $how }
lesson-bad-no-error = 程序本应以 `{ $error }` 失败，却成功了
lesson-bad-solution = 参考答案没有达成这个目标。{ $how }
lesson-bad-solved = 初始代码已经达成了所有目标
lesson-bad-spoiler = 还没提问，运行就已显示了答案；请给这张卡片和它之前的卡片更早的 `at` 或 `reveal`
