## 无法打开的课程

lesson-refused = 无法加载课程“{ $address }”：服务器返回 { $status }。
lesson-unreachable = 无法加载课程“{ $address }”：没有网络连接，或其主机不允许跨域读取。
lesson-malformed = 无法读取课程“{ $address }”：{ $problem }。
lesson-not-kept = 浏览器不允许保存这节课，因此无法打开。
lesson-too-large = “{ $name }”太大，不像是课程文件。
lesson-not-here = 课程“{ $id }”来自文件，不在这个浏览器里。请在“课程”菜单中打开该文件。

## 卡片

card-navigation = 本课
card-previous = 上一张卡片
card-next = 继续 ›
card-fresh-start = 打开这节课自己的 { $language } 程序
card-edited = 这段文字说的是你修改之前的程序。
question-field = 你的预测
question-check = 检查
question-show = 看答案
question-yes = 是
question-no = 否
question-right = ✓ 答对了：{ $answer }
question-wrong = ✕ 不对。答案是：{ $answer }
question-shown = 答案是：{ $answer }
question-absent = 按现在的程序，这个问题没有答案。

## 课程列表

track-core = 从这里开始 · 已完成 { $done }/{ $count }
track-optional = 选学 · 已完成 { $done }/{ $count }
lessons-own = 来自你的文件
lesson-open-file = 打开课程文件…
lesson-file-confirm = 从列表中移除这节课？文件本身不受影响。
progress-finished = 已完成
progress-score = { $count } 个预测中答对 { $right } 个
progress-forget = 清除我的进度
progress-confirm = 清除已完成的课程记录和你的答案？
locale-label = 语言

## 算子参考

reference = 算子
reference-title = 算子参考
reference-search = 按名称或用途搜索
reference-close = 关闭
reference-open = 在编辑器中打开
reference-no-match = 没有与“{ $query }”匹配的算子。
reference-unreachable = 无法加载算子参考。请检查网络连接后重新打开。
operator-source = 数据源
operator-narrow = 窄依赖
operator-wide = 宽依赖
operator-action = 行动
operator-other = 其他
