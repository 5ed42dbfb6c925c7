## In the graph

graph-all-jobs = All jobs
graph-fold = Fold loop
graph-fused = in { $rdd }
graph-fused-about = PySpark fuses consecutive functions into one. To Spark, they are all PythonRDD[{ $rdd }].
inspect-fused = Fused
step-fused = Line { $line }: **{ $operation }** is **fused** with the functions beside it. Spark sees only { $rdd }.

follow-record = Follow { $record }
follow-path = Following { $record }: it comes from { $origins ->
        [one] 1 record
       *[other] { $origins } records
    } and { $results ->
        [0] is in no result
       *[other] ends in { $results }
    }.
follow-incomplete = Only the start of the first 12 records of a partition is kept, so there may be more.
loss-title = If it were lost now
loss-show = Show only that
loss-cost = Spark would compute { $computed ->
        [one] 1 partition
       *[other] { $computed } partitions
    } (dashed rings){ $cached ->
        [0] { $outputs ->
            [0] , from the source on
            [one] { " " }from 1 map output (solid ring)
           *[other] { " " }from { $outputs } map outputs (solid rings)
        }
       *[other] { " " }from { $cached } stored{ $outputs ->
            [0] { "" }
           *[other] { " " }and { $outputs } of the map outputs
        } (solid rings)
    }.
spotlight-details = Details
spotlight-close = Show everything again

## Links

link-cut-off = This link is cut off or damaged, so it cannot be opened. Ask for it again, and copy all of it.
link-code-cut-off = This link is cut off in the middle of its code. What is left is in the editor.
link-too-new = This link is of version { $version }, which is newer than this page. Reload, or open it on the site that made it.
link-missed-faults = This run lacks { $count ->
        [one] a fault
       *[other] { $count } faults
    } of the link: the program never came to that moment here.
link-bad-cluster = This link asks for a cluster that the page cannot start.
draft-discard = The browser could not store your code. Leave it, and lose it?
language = Programming language

## Sharing and exporting

share = Share
share-title = This program, cluster, faults and step
share-data = The link carries your data: { $paths }.
share-data-too-large = The link does not carry { $paths }: it has room for 100 KiB of data. Whoever opens it needs a copy.
share-link = Link
share-embed = For slides or a course site
share-copy-link = Copy link
share-copy-embed = Copy embed code
share-copied = Copied.
share-copy-failed = The browser would not copy it. Select the text and copy it yourself.
export-title = Export
export-svg = Graph as SVG
export-png = Graph as PNG
export-handout = Handout
export-handout-about = A page to print, with every step's sentence and picture.
export-failed = The export failed. Try it with a smaller graph.
handout-cut = The later steps are left out.
embed-open = Open in rddscope ↗

## The display

display = Display
display-theme = Theme
display-system = As the system
display-light = Light
display-dark = Dark
display-projector = Projector mode
display-projector-about = Large type. A clicker steps, wherever the focus is.
display-code = Show the code
offline-title = Offline
offline-keep = Keep everything for offline use
offline-keep-about = The engine and the lessons are kept already. This adds any large files, such as sample logs.
offline-busy = Downloading…
offline-kept = Everything is kept.
offline-failed = That did not work. It needs a connection and HTTPS, and a private window may forbid it.
site-outdated = A new version of this page is there. Reload to use it; your code is kept.
ended-offline = The engine is not in this browser yet. Go online, and press Run once more.
