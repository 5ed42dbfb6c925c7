## A lesson that cannot be opened

lesson-refused = The lesson “{ $address }” could not be loaded: the server answered { $status }.
lesson-unreachable = The lesson “{ $address }” could not be loaded: there is no connection, or its host does not allow cross-origin reads.
lesson-malformed = The lesson “{ $address }” cannot be read: { $problem }.
lesson-not-kept = The browser would not store the lesson, so it cannot be opened.
lesson-too-large = “{ $name }” is too large to be a lesson file.
lesson-not-here = The lesson “{ $id }” was opened from a file, and is not in this browser. Open the file under Lessons.

## Cards

card-navigation = This lesson
card-previous = Previous card
card-next = Next ›
card-fresh-start = Open the lesson's own { $language } program
card-edited = This text is about the lesson as it was before your changes.
question-field = Your prediction
question-check = Check
question-show = Show me
question-yes = Yes
question-no = No
question-right = ✓ Right: { $answer }
question-wrong = ✕ Not quite. The answer: { $answer }
question-shown = The answer: { $answer }
question-absent = The program as it now stands has no answer to this.

## The list of lessons

track-core = start here · { $done } of { $count } done
track-optional = optional · { $done } of { $count } done
lessons-own = From your files
lesson-open-file = Open a lesson file…
lesson-file-confirm = Remove this lesson from the list? Its file stays as it is.
progress-finished = finished
progress-score = { $right } of { $count } predictions right
progress-forget = Forget my progress
progress-confirm = Forget which lessons you have finished, and your answers?
locale-label = Language

## The operator reference

reference = Operators
reference-title = Operator reference
reference-search = Search by name, or by what it does
reference-close = Close
reference-open = Open in the editor
reference-no-match = No operator matches “{ $query }”.
reference-unreachable = The reference could not be loaded. Check the connection and open it again.
operator-source = source
operator-narrow = narrow
operator-wide = wide
operator-action = action
operator-other = other
