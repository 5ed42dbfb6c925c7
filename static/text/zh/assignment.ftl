## 课程的目标

goals = 目标
goals-judging = 正在检查…
goals-met = 已达成 { $met }/{ $count }
goals-all-met = 全部达成，做得好。
goals-outdated = 点“运行”检查你的修改
goals-again = 重新检查
goals-open = 尚未检查
goals-is-met = 已达成
goals-is-failed = 未达成
goals-show = 查看原因
goals-teachers = 只有教师版才有这个目标。
advice-of-a-goal = 这次运行使用的是某个目标的数据、集群或配置。点“运行”回到你自己的。
findings-hidden = 这节课隐藏了会泄露解法的诊断。
runs-not-loaded = 无法加载引擎。请检查网络连接。

## 帮助与提交

help-take-hint = 提示 { $number }/{ $count }
help-hint = 提示 { $number }
help-solution = 参考答案
help-solution-about = 你自己的代码仍保存在“课程”菜单的草稿里。
help-student = 你的姓名
help-download = 下载提交文件

## 寻找故障

break = 试着弄坏它
break-about = 在每个关键步骤各注入一个故障来运行程序，并把输出与没有故障时的输出比较。
break-progress = { $count ->
        [0] 先在没有故障的情况下运行…
       *[other] 已尝试 { $tried }/{ $count } 个故障…
    }
break-all = 已尝试全部 { $tried } 个故障。
break-some = 已尝试 { $possible } 个故障中的 { $tried } 个。
break-cancelled = 尝试 { $tried } 个故障后已取消。
break-no-tasks = 程序没有运行任何任务，故障影响不到它。
break-obstacle = 现在还没有什么可以弄坏的。{ $why }
break-again = 重新搜索
break-open = 打开这次运行
break-found = ✕ 有 { $count } 个故障会改变输出
break-none = ✓ 没有故障会改变输出
break-none-yet = 到目前为止尝试的故障都没有改变输出
break-worst = 代价最大的恢复

## 批改

marking = 批改
marking-about = 按这节课的目标评判学生的提交文件。也可以把文件拖到页面上。
marking-files = 批改文件
marking-folder = 批改文件夹
marking-none = 没有可批改的内容：提交文件应是下载得到的 .json，或者 .scala、.py、笔记本。
marking-needs-lesson = 这些是提交文件。请先打开带有相应目标的课程，再把它们拖进来。
marking-title = “{ $title }”的成绩
marking-progress = 已批改 { $done }/{ $count }…
marking-stopped = 批改了 { $count } 份中的 { $done } 份后停止。CSV 只包含这些。
marking-done = 已批改 { $count } 份提交文件。
marking-others = 以下文件不是脚本、笔记本或提交文件，没有批改：{ $paths }。
marking-csv = 下载 CSV
marking-submission = 提交文件
marking-found = 发现的问题
marking-goal = 目标 { $number }：{ $found }
marking-replay = 重放
link-caption = 链接附言：{ $caption }

## 课程文件本身

lesson-mistakes = 课程文件有 { $count } 处错误
share-students-copy = 链接包含的是这节课的学生版，没有参考答案，也没有教师的目标。
share-teachers-data = 教师版的 { $path }
share-no-lesson = 链接不包含这节课。{ $why }
