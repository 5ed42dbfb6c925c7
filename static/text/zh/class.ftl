graph-all-jobs = 所有作业
graph-fold = 折叠循环
graph-fused = 属于 { $rdd }
graph-fused-about = PySpark 把连续的函数融合成一个。在 Spark 看来，它们都是 PythonRDD[{ $rdd }]。
inspect-fused = 已融合
step-fused = 第 { $line } 行：**{ $operation }** 与相邻的函数**融合**在一起。Spark 只看到 { $rdd }。

follow-record = 跟踪 { $record }
follow-path = 正在跟踪 { $record }：它来自 { $origins } 条记录，{ $results ->
        [0] 没有进入任何结果
       *[other] 最终成为 { $results } 条
    }。
follow-incomplete = 每个分区只保留前 12 条记录的开头，所以可能还有更多。
loss-title = 如果它现在丢失
loss-show = 只看这些
loss-cost = Spark 会计算 { $computed } 个分区（虚线圈），读取 { $cached } 个已存储的分区和 { $outputs } 个 map 输出（实线圈）。
spotlight-details = 详情
spotlight-close = 恢复显示全部

link-cut-off = 这个链接被截断或已损坏，无法打开。请重新索取，并完整复制。
link-code-cut-off = 这个链接在代码中间被截断了。剩下的部分已放入编辑器。
link-too-new = 这个链接的版本是 { $version }，比本页面新。请刷新，或在生成它的网站上打开。
link-missed-faults = 这次运行缺少链接中的 { $count } 个故障：程序在这里没有运行到相应的时刻。
link-bad-cluster = 这个链接要求的集群是本页面无法启动的。
draft-discard = 浏览器无法保存你的代码。确定离开并丢弃它吗？
language = 编程语言

share = 分享
share-title = 当前的程序、集群、故障和步骤
share-data = 链接包含你的数据：{ $paths }。
share-data-too-large = 链接不包含 { $paths }：它最多容纳 100 KiB 数据。打开链接的人需要自己有一份。
share-link = 链接
share-embed = 用于幻灯片或课程网站
share-copy-link = 复制链接
share-copy-embed = 复制嵌入代码
share-copied = 已复制。
share-copy-failed = 浏览器不允许复制。请选中文字后自行复制。
export-title = 导出
export-svg = 导出为 SVG
export-png = 导出为 PNG
export-handout = 讲义
export-handout-about = 可打印的页面，含每一步的说明和图。
export-failed = 导出失败。请换一张较小的图再试。
handout-cut = 后面的步骤未列出。
embed-open = 在 rddscope 中打开 ↗

display = 显示
display-theme = 主题
display-system = 跟随系统
display-light = 浅色
display-dark = 深色
display-projector = 投影模式
display-projector-about = 大字号。无论焦点在哪里，翻页笔都能翻步。
display-code = 显示代码
offline-title = 离线
offline-keep = 保存全部内容以供离线使用
offline-keep-about = 引擎和课程已经保存。这会再保存示例日志等较大的文件。
offline-busy = 正在下载…
offline-kept = 已全部保存。
offline-failed = 没有成功。这需要网络连接和 HTTPS，隐私窗口也可能禁止它。
site-outdated = 本页面有了新版本。刷新即可使用，你的代码会保留。
ended-offline = 引擎还没有保存到这个浏览器。请联网后再按一次“运行”。
