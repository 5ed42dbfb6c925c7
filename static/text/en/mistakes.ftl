# Mistakes in a lesson's file. The page and the command line share these.

lesson-bad-line = line { $line }: { $problem }
lesson-bad-start = it must start with the line `{ $start }`
lesson-bad-version = it is in version { $version } of the format, which this release does not know
lesson-bad-missing = `{ $name }` is missing
lesson-bad-field = expected `name: value`
lesson-bad-name = unknown field `{ $name }`
lesson-bad-value = `{ $value }` is not a value for `{ $name }`
lesson-bad-number = `{ $word }` is not a number
lesson-bad-fault = unknown fault `{ $fault }`
lesson-bad-no-moment = a fault ends with its moment, such as `after job 0`
lesson-bad-moment = unknown moment `{ $moment }`
lesson-bad-measure = unknown measure `{ $measure }`
lesson-bad-labels = `compared` takes two lines, a label for each run
lesson-bad-section = unknown section `=== { $name }`
lesson-bad-section-meant = unknown section `=== { $name }`; did you mean `{ $meant }`?
lesson-bad-section-version = the section `=== { $name }` needs `rddscope lesson { $version }` in the first line
lesson-bad-section-start = a section starts with `===` and a space, at the start of the line
lesson-bad-file-name = a file needs a name, as in `=== file input.txt`
lesson-bad-file-twice = there is a file `{ $name }` already
lesson-bad-file = this goal can see no file `{ $name }`
lesson-bad-check = unknown check `{ $check }`; one looks like `shuffles <= 1` or `avoids groupByKey`
lesson-bad-lines = the lines below `---` need `check: output` or `check: saved PATH`
lesson-bad-operator = Spark has no operator `{ $name }` to forbid
lesson-bad-operator-meant = Spark has no operator `{ $name }` to forbid; did you mean `{ $meant }`?
lesson-bad-never = the moment `{ $moment }` never comes
lesson-bad-absent = the run has no `{ $measure }`
lesson-bad-figure = wrong figure: `{ $measure }` is { $found }, not { $figure }
lesson-bad-program = the lesson's run does not end as it should. { $how }
lesson-bad-no-error = the program should fail with `{ $error }`, but it succeeds
lesson-bad-solution = the solution does not meet this goal. { $how }
lesson-bad-solved = the starting code meets every goal already
lesson-bad-spoiler = the run shows this answer before it is asked; give this card and those before it an earlier `at` or `reveal`
