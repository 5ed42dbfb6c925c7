## 无法打开的课程

lesson-refused = 无法加载课程“{ $address }”：服务器返回 { $status }。
lesson-unreachable = 无法加载课程“{ $address }”：没有网络连接，或其主机不允许跨域读取。
lesson-malformed = 无法读取课程“{ $address }”：{ $problem }。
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
