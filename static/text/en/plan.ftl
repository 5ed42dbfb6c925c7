plan-title = Query plan
plan-choose = Choose a query
plan-query = Query { $number }: { $operation } at line { $line }
plan-none-yet = No action has run on a DataFrame yet. Until one does, a DataFrame is only a plan, and has no RDD.
plan-analyzed = As written
plan-optimized = As optimized
plan-physical = As it runs
plan-compare = Compare adaptive on and off
plan-rules = The optimizer's rules
plan-all-rules = All rules
plan-all-rules-about = The optimizer changed the plan { $count ->
        [one] once
       *[other] { $count } times
    }. Choose a rule to see what it did.
plan-other-rules = Other rules
plan-other-rules-about = The trace does not keep each further step. All the rules that changed this plan: { $rules }.
plan-rule-before = Previous rule
plan-rule-after = Next rule
plan-before = Before
plan-after-rule = After { $rule }
plan-planned = As planned so far
plan-replanned = Planned again
plan-history = What adaptive execution changed
plan-at-step = Step { $step }
plan-no-rules = The optimizer found nothing to change.
plan-operator = Operator
plan-rdds = Its RDDs
plan-stages = Stage
plan-rows = Rows out
plan-stage = Stage { $stage }
plan-about = Rows flow from the bottom to the top. An Exchange is a shuffle, so one stage ends in it and the next begins. Choose an RDD or a stage to see it in the graph.
plan-local = The rows are on the driver already, so this query needs no RDD and no job.
plan-rule = { $rule ->
        [PushDownPredicates] Moves a filter towards the source, so that fewer rows are handled.
        [ColumnPruning] Drops the columns that nothing reads.
        [ConstantFolding] Works out once what is the same for every row.
        [CollapseProject] Merges steps that only compute columns.
        [InferFiltersFromConstraints] Adds the tests for null that a condition implies, so that they can be pushed down too.
        [ConvertToLocalRelation] Works on the driver with rows that are there already.
        [EliminateOuterJoin] Drops the padding with nulls that a later filter would remove.
        [EliminateSorts] Drops a sort whose order is lost again.
        [UseCachedData] Reads a cached DataFrame instead of computing it.
        [EliminateSubqueryAliases] Drops the names of views and subqueries, which were needed only to find the columns.
        [EliminateResolvedHint] Hands a hint to the join that it is meant for.
        [RewritePredicateSubquery] Turns IN or EXISTS with a subquery into a join.
        [ReplaceSetOperationWithJoin] Turns INTERSECT or EXCEPT into a join.
        [RewriteSetOperationAll] Turns INTERSECT ALL or EXCEPT ALL into a count of each row on either side.
        [RewriteDistinctAggregates] Copies each row once for each DISTINCT, so that one grouping removes the duplicates of all.
        [TransposeWindow] Puts the window with fewer keys first, so that the other needs no shuffle.
        [ReplaceDeduplicateWithAggregate] Drops duplicates by grouping the rows.
        [PullOutNondeterministic] Gives a random value a column of its own, so that it is drawn once for each row.
        [OptimizeSubqueries] Optimizes each subquery as a query of its own.
        [PruneFilters] Drops a filter that is always true, and all that is below one that never is.
        [CollapseRepartition] Keeps only the last of two repartitionings.
        [RemoveNoopOperators] Drops an operator that gives just what it gets.
        [EliminateLimits] Merges limits, and drops one that cannot be reached.
        [PushProjectionThroughLimit] Computes columns below a limit, so that the limit comes last.
        [OptimizeOneRowPlan] Drops the sort of a single row.
        [PropagateEmptyRelation] Drops the work on rows that are known not to exist.
        [SubexpressionElimination] Computes once what an operator uses several times.
       *[other] Says the same with fewer or simpler operators.
    }

step-query-local = **{ $operation }** needs no job: the optimizer has worked the rows out on the driver.
step-query-planned = **{ $operation }** is an action, so the query is optimized and planned: { $operators ->
        [one] one operator
       *[other] { $operators } operators
    }, with { $exchanges ->
        [0] no shuffle
        [one] one shuffle
       *[other] { $exchanges } shuffles
    }.
step-query-compiled =
    The plan's operators have become { $count ->
        [one] **one RDD**
       *[other] **{ $count } RDDs**
    }. From here the scheduler sees only ordinary lineage.
step-query-staged = Each exchange whose input is ready becomes a **query stage**, with a job of its own. The rest is planned again when its size is known.
step-query-final = Every query stage has run, and their sizes change nothing more: **the plan is final**.
step-query-reads = The shuffle's buckets will be read as { $count ->
        [one] **one partition**
       *[other] **{ $count } partitions**
    }.

adapt-coalesced = { $count ->
        [one] Query stage { $stages }
       *[other] Query stages { $stages }
    } wrote { $size }, in { $filled } of { $buckets } buckets. Neighbours are merged up to { $target }, into { $partitions ->
        [one] **one partition**
       *[other] **{ $partitions } partitions**
    }.
adapt-broadcast = Query stage { $stage } wrote only { $size }, within the limit of { $limit }, so the join becomes a **broadcast join**.
adapt-local-read = The buckets of query stage { $stage } no longer matter, so its output is **read where it lies**, by { $partitions ->
        [one] one task
       *[other] { $partitions } tasks
    }.
adapt-split = Bucket { $bucket } of query stage { $stage } has { $size }, over the limit of { $limit }: it is **skewed**, and { $parts } tasks share it.
adapt-empty = Query stage { $stage } has **no rows**, so the work on them is dropped.
adapt-few-rows = Query stage { $stage } has only { $rows ->
        [one] one row
       *[other] { $rows } rows
    }, so **a limit or a sort is dropped**.
