# The page and the command line share these. Every value in them is text, so none selects a plural.

## Why a goal is not met

goal-error = The program fails: { $message }
goal-error-at = The program fails at line { $number }: { $message }
goal-out-of-time = The program does not end within the time limit.
goal-out-of-memory = The program needs more memory than the limit.
goal-too-long = The program prints, saves or schedules more than can be kept.
goal-crash = rddscope crashed while it ran the program.
goal-starved = A job waits for ever, since no executor is left.
goal-never-struck = The goal's fault cannot strike: the run has no moment “{ $moment }”.
goal-measure = Found { $measure } = { $found }; wanted { $wanted }.
goal-measure-absent = Found no “{ $measure }” in the run; wanted { $wanted }.
goal-output = In the output, { $difference }.
goal-saved = In { $path }, { $difference }.
goal-not-saved = The program saves nothing at { $path }.
goal-line-differs = line { $number } is “{ $found }” in place of “{ $wanted }”
goal-line-extra = line { $number }, “{ $found }”, should not be there
goal-line-missing = the line “{ $wanted }” is missing
goal-uses = Line { $number } uses { $operator }.
goal-lacks = No job uses { $operators }.
goal-recovery-tasks = { $trial } The most tasks allowed: { $most }.
goal-recovery-partitions = { $trial } The most partitions allowed: { $most }.

## What came of a fault

trial-changes = { $fault } after step { $step }. { $change }
trial-costs = { $fault } after step { $step }. Extra tasks: { $tasks }, extra partitions computed: { $partitions }, delay: { $millis } ms.
trial-kill = Executor { $id } dies
trial-late-result = Executor { $id } dies as it reports
trial-fail-task = A task fails on executor { $id }
trial-silence = Executor { $id } goes silent
trial-slow = Executor { $id } slows down
trial-kill-node = Node { $id } dies
trial-kill-store = TiKV store { $id } dies
trial-lose-block = The cached block { $block } is lost
trial-output = The output changes: { $difference }.
trial-file = The saved file { $path } changes.
trial-rows = The external store ends with { $found } rows in place of { $calm }.
trial-table = The table { $name } ends with other rows.

## Submissions

mark-cannot-open = The file cannot be read: { $why }.
mark-unknown-kind = This is no script (.scala, .py), notebook (.ipynb) or downloaded submission.
mark-too-large = The file is larger than { $most } MiB.
mark-program-too-large = The program has more than { $most } MiB of source.
mark-not-utf8 = The file is not text in UTF-8.
mark-broken = The file is damaged: { $why }.
mark-unknown-version = The submission is in version { $version } of the format, which this release does not know.
mark-not-source = The submission holds “{ $path }”, which is no source file.
mark-no-cells = The notebook has no cells.
mark-language = A notebook in { $language } is not supported by rddscope.
mark-not-one = Hand in exactly one script, notebook or downloaded submission. Found: { $count }.
mark-other-lesson = It was handed in for another lesson, “{ $id }”.
mark-caption = { $file }, goal { $number } of “{ $title }”. { $found }
mark-link-too-long = The link is too long for a cell. Mark this file in the page to replay it.
