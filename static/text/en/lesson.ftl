## A lesson that cannot be opened

lesson-refused = The lesson "{ $address }" could not be loaded: the server answered { $status }.
lesson-unreachable = The lesson "{ $address }" could not be loaded: there is no connection, or its host does not allow cross-origin reads.
lesson-malformed = The lesson "{ $address }" cannot be read: { $problem }.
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
