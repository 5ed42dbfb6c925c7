## A lesson's goals

goals = Goals
goals-judging = checking…
goals-met = { $met } of { $count } met
goals-all-met = all met. Well done.
goals-outdated = Run to check your changes
goals-again = Check again
goals-open = not checked yet
goals-is-met = met
goals-is-failed = not met
goals-show = Show why
goals-teachers = Only the teacher's copy has this goal.
advice-of-a-goal = This run has the data, cluster or settings of a goal. Run goes back to yours.
findings-hidden = This lesson keeps back the findings that would give its solution away.
runs-not-loaded = The engine could not be loaded. Check the connection.

## Help, and handing in

help-take-hint = Hint { $number }/{ $count }
help-hint = Hint { $number }
help-solution = Solution
help-solution-about = Your own code stays among the drafts, under Lessons.
help-student = Your name
help-download = Download submission

## The search for a fault

break = Try to break it
break-about = Runs the program under one fault at a time, at every step that matters, and compares its output with that of a run with no fault.
break-progress = { $count ->
        [0] Running it with no fault…
       *[other] { $tried } of { $count } faults tried…
    }
break-all = { $tried ->
        [one] The only fault was tried.
       *[other] All { $tried } faults were tried.
    }
break-some = { $tried } of { $possible } faults were tried.
break-cancelled = Cancelled after { $tried ->
        [one] one fault
       *[other] { $tried } faults
    }.
break-no-tasks = The program runs no task, so no fault can touch it.
break-obstacle = There is nothing to break yet. { $why }
break-again = Search again
break-open = Open this run
break-found = ✕ { $count ->
        [one] One fault changes
       *[other] { $count } faults change
    } the output
break-none = ✓ No fault changes the output
break-none-yet = None of the faults tried so far changes the output
break-worst = The worst recovery

## Marking

marking = Marking
marking-about = Judge what your students have handed in by this lesson's goals. You can also drop their files on the page.
marking-files = Mark files
marking-folder = Mark a folder
marking-none = There is nothing to mark: a submission is a downloaded .json, a .scala, a .py or a notebook.
marking-needs-lesson = These are submissions. Open the lesson that has their goals, and drop them on that.
marking-title = Marks for “{ $title }”
marking-progress = Marked { $done } of { $count }…
marking-stopped = Stopped after { $done } of { $count }. The CSV has only these.
marking-done = { $count ->
        [one] One submission is marked.
       *[other] { $count } submissions are marked.
    }
marking-others = Not marked, since they are no scripts, notebooks or submissions: { $paths }.
marking-csv = Download CSV
marking-submission = Submission
marking-found = What was found
marking-goal = Goal { $number }: { $found }
marking-replay = Replay
link-caption = The link says: { $caption }

## A lesson's own file

lesson-mistakes = The lesson's file has { $count ->
        [one] a mistake
       *[other] { $count } mistakes
    }
share-students-copy = The link carries the students' copy of the lesson, without the solution and the teacher's goals.
share-teachers-data = the teacher's { $path }
share-no-lesson = The link does not carry the lesson. { $why }
