//! Choosing a join.
//!
//! If one side is small, a copy of it goes to every executor and the large side stays where it is:
//! a **broadcast** join, with no shuffle. Otherwise both sides are shuffled by the key and sorted,
//! and each pair of partitions is **merged**.

use std::rc::Rc;

use super::display::bracketed;
use super::partitioning::Partitioning;
use super::physical::{Exec, Physical, ShuffleOrigin};
use super::planner::{Planner, sorted};
use super::{JoinHint, JoinType, Node, Plan};
use crate::api::SparkContext;
use crate::libraries::sql::adaptive::QueryStage;
use crate::libraries::sql::data::{DataType, Datum};
use crate::libraries::sql::error::SqlResult;
use crate::libraries::sql::execution::{Join, Operator};
use crate::libraries::sql::expr::{self, Expr, Kind, all_of};
use crate::trace::Adaptation;

/// Two sides of one partition each are joined where they are, up to this size.
const MAX_SINGLE_PARTITION_BYTES: u64 = 128 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    /// That side goes to every executor.
    Broadcast(usize),
    Merge,
    /// Both are shuffled, and that side of each partition goes into a hash table.
    ShuffledHash(usize),
    Cartesian,
}

impl Planner<'_> {
    pub(super) fn join(
        &mut self,
        plan: &Plan,
        kind: JoinType,
        hints: [Option<JoinHint>; 2],
    ) -> SqlResult<Physical> {
        let mut rest = plan.conditions();
        let mut keys = [Vec::new(), Vec::new()];
        for condition in rest.extract_if(.., |it| key_pair(it, plan).is_some()) {
            for (keys, key) in keys.iter_mut().zip(key_pair(&condition, plan).into_iter().flatten())
            {
                match condition.is(expr::Operator::NullSafeEqual) {
                    true => keys.extend(never_null(key)),
                    false => keys.push(key),
                }
            }
        }
        let has_keys = !keys[0].is_empty();
        let mut sides = [self.plan(&plan.children[0])?, self.plan(&plan.children[1])?];
        let both = [&sides[0].output[..], &sides[1].output].concat();
        let strategy = self.strategy(plan, kind, hints, has_keys);
        if strategy == Strategy::Cartesian {
            let product =
                Physical::new("CartesianProduct", String::new(), Exec::Cartesian, sides.into());
            let product = product.giving(&both).placed(Partitioning::Unknown);
            return self.filter(plan.conditions(), product);
        }

        let mut condition = all_of(rest);
        let not_in = condition.as_ref().and_then(|it| not_in_keys(it, plan));
        let not_in = not_in.filter(|_| {
            kind == JoinType::LeftAnti && !has_keys && strategy == Strategy::Broadcast(1)
        });
        let is_null_aware = not_in.is_some();
        if let Some(pair) = not_in {
            (keys, condition) = (pair.map(|key| vec![key]), None);
        }
        let has_keys = has_keys || is_null_aware;
        let built = match strategy {
            Strategy::Broadcast(side) | Strategy::ShuffledHash(side) => side,
            _ => usize::from(kind != JoinType::RightOuter),
        };
        let join = Join {
            kind,
            keys: [sides[0].bind(&keys[0]), sides[1].bind(&keys[1])],
            condition: condition.as_ref().map(|it| it.prepare(&both)),
            built,
            is_sorted: strategy == Strategy::Merge,
            is_null_aware,
        };
        let mut details =
            Vec::from_iter(keys.iter().filter(|_| has_keys).map(|keys| bracketed(keys)));
        details.push(format!("{kind:?}"));
        if strategy != Strategy::Merge {
            let side = ["BuildLeft", "BuildRight"][built].to_owned();
            details.insert(if has_keys { 3 } else { 0 }, side);
        }
        let name = match strategy {
            Strategy::Broadcast(_) => {
                let mode = match has_keys {
                    true => format!("HashedRelationBroadcastMode({})", bracketed(&keys[built])),
                    false => "IdentityBroadcastMode".to_owned(),
                };
                let mut index = 0..;
                sides = sides.map(|side| match index.next() == Some(built) {
                    true if side.stage().is_some_and(QueryStage::is_broadcast) => side,
                    true => {
                        let exec = Exec::Broadcast(join.keys[built].clone());
                        Physical::new("BroadcastExchange", mode.clone(), exec, vec![side])
                    }
                    // Only a task that has seen every row knows which broadcast rows have no partner.
                    false if kind == JoinType::FullOuter => self.cluster(&[], side),
                    false => side,
                });
                if has_keys { "BroadcastHashJoin" } else { "BroadcastNestedLoopJoin" }
            }
            Strategy::ShuffledHash(_) => {
                sides = self.copartitioned(plan, &keys, sides);
                "ShuffledHashJoin"
            }
            _ => {
                let [left, right] = self.copartitioned(plan, &keys, sides);
                sides = [sorted(&keys[0], left), sorted(&keys[1], right)];
                "SortMergeJoin"
            }
        };
        details.extend(condition.map(|it| it.to_string()));
        let kept = usize::from(strategy == Strategy::Broadcast(0) || kind == JoinType::RightOuter);
        let partitioning = match kind {
            JoinType::FullOuter => Partitioning::Unknown,
            _ if kind.is_inner() => sides[kept].partitioning.also_by(&keys[kept], &keys[1 - kept]),
            _ => sides[kept].partitioning.clone(),
        };
        let physical = Physical::new(
            name,
            details.join(", "),
            Exec::Pipeline(Operator::Join(join)),
            sides.into(),
        );
        self.with_subqueries(physical.placed(partitioning), &plan.exprs)
    }

    /// Hints decide, in this order, where they can be followed. Otherwise the sizes do.
    fn strategy(
        &mut self,
        plan: &Plan,
        kind: JoinType,
        hints: [Option<JoinHint>; 2],
        has_keys: bool,
    ) -> Strategy {
        let stages = [0, 1].map(|side| plan.children[side].stage());
        if let Some(side) = stages.iter().position(|it| it.is_some_and(QueryStage::is_broadcast)) {
            return Strategy::Broadcast(side);
        }
        let sizes = [0, 1].map(|side| plan.children[side].size_in_bytes(self.vm));
        let thresholds = [0, 1].map(|side| self.broadcast_threshold(&plan.children[side]));
        let is_undecided = kind.is_inner() && self.is_in_a_race(stages);
        let is_spared = [0, 1]
            .map(|side| has_keys && (is_undecided || self.is_better_shuffled(kind, stages, side)));
        let is_small =
            |side: usize| i128::from(sizes[side]) <= thresholds[side].into() && !is_spared[side];
        let to_build = |test: &dyn Fn(usize) -> bool| {
            let sides = [1, 0].into_iter().filter(|&side| side == 1 || !kind.is_filter());
            sides.filter(|&side| test(side)).min_by_key(|&side| sizes[side])
        };
        // A side whose unmatched rows are kept cannot be broadcast, as no task sees all its partners.
        let to_broadcast = |test: &dyn Fn(usize) -> bool| {
            to_build(&|side| !kind.keeps_unmatched()[side] && test(side))
        };
        if let Some(side) = to_broadcast(&|side| hints[side] == Some(JoinHint::Broadcast)) {
            Strategy::Broadcast(side)
        } else if has_keys && hints.contains(&Some(JoinHint::Merge)) {
            Strategy::Merge
        } else if has_keys
            && let Some(side) = to_build(&|side| hints[side] == Some(JoinHint::ShuffleHash))
        {
            Strategy::ShuffledHash(side)
        } else if kind.is_inner() && hints.contains(&Some(JoinHint::ShuffleReplicateNl)) {
            Strategy::Cartesian
        } else if let Some(side) = to_broadcast(&is_small) {
            if let Some(stage) = plan.children[side].latest_finished_stage() {
                let (bytes, threshold) = (sizes[side], thresholds[side] as u64);
                self.reasons.push(Adaptation::Broadcast { stage, bytes, threshold });
            }
            Strategy::Broadcast(side)
        } else if has_keys {
            Strategy::Merge
        } else if kind.is_inner() {
            Strategy::Cartesian
        } else {
            Strategy::Broadcast(usize::from(kind != JoinType::RightOuter))
        }
    }

    /// Whether the right side's shuffle has yet to run, and Spark would have had cores to run it beside
    /// the left one's. The smaller would then have ended first, so the choice waits for both sizes.
    fn is_in_a_race(&mut self, stages: [Option<&QueryStage>; 2]) -> bool {
        let [Some(left), Some(right)] = stages else { return false };
        let (Some(ended), None) = (left.statistics.get(), right.statistics.get()) else {
            return false;
        };
        let mut source = &right.plan;
        while let (Exec::Exchange(..) | Exec::Pipeline(_), [input]) =
            (&source.exec, source.inputs())
        {
            source = input;
        }
        let tasks = match source.exec {
            Exec::Range(slices, _) => slices,
            Exec::Rdd(rdd) => SparkContext::of_driver(self.vm).lineage[rdd].partitions,
            _ => return false,
        };
        ended.maps.len() as u32 + tasks <= self.session.default_parallelism.get()
    }

    /// A size that has been measured can have a threshold of its own.
    fn broadcast_threshold(&self, side: &Plan) -> i64 {
        let settings = &self.session.settings;
        let is_measured = matches!(&side.node, Node::Stage(stage) if stage.statistics().is_some());
        let own = settings.optional_amount("spark.sql.adaptive.autoBroadcastJoinThreshold");
        own.filter(|_| is_measured)
            .unwrap_or(settings.amount("spark.sql.autoBroadcastJoinThreshold"))
    }

    /// A task of a shuffled join has nothing to do if the side that drives it is empty. So where
    /// most buckets of that side are empty, the join stays as it is, however small `side` may be.
    fn is_better_shuffled(
        &self,
        kind: JoinType,
        stages: [Option<&QueryStage>; 2],
        side: usize,
    ) -> bool {
        let least = self
            .session
            .settings
            .factor("spark.sql.adaptive.nonEmptyPartitionRatioForBroadcastJoin");
        let shares = stages.map(|stage| stage?.statistics.get()?.share_of_filled_buckets());
        let is_sparse = |at: usize| shares[at].is_some_and(|share| share > 0.0 && share < least);
        let is_driven_by_other = kind.keeps_unmatched()[1 - side];
        match is_sparse(side) {
            true => !is_driven_by_other,
            false => shares[side].is_some() && is_sparse(1 - side) && is_driven_by_other,
        }
    }

    /// Gives both sides the same number of partitions, by the hash of their keys.
    fn copartitioned(
        &mut self,
        plan: &Plan,
        keys: &[Vec<Expr>; 2],
        sides: [Physical; 2],
    ) -> [Physical; 2] {
        let is_small = |side: &Rc<Plan>| side.size_in_bytes(self.vm) <= MAX_SINGLE_PARTITION_BYTES;
        if sides.iter().all(|it| it.partitioning == Partitioning::Single)
            && plan.children.iter().all(is_small)
        {
            return sides.map(Physical::relied_on);
        }
        let counts = [0, 1].map(|at| sides[at].partitioning.hashed_by(&keys[at]));
        let is_exchange = |side: &Physical| matches!(side.exec, Exec::Exchange(..));
        // A side that is in place without an exchange of its own has the say, to spare it a shuffle.
        let settled = (0..2).filter(|&at| !is_exchange(&sides[at])).filter_map(|at| counts[at]);
        let most = counts.into_iter().flatten().fold(self.shuffle_partitions(), u32::max);
        let count = settled.max().unwrap_or(most);
        let placed = |mut side: Physical, at: usize| {
            if counts[at] == Some(count) {
                return side.relied_on();
            }
            let mut logical = None;
            if is_exchange(&side) && side.partitioning.clusters(&keys[at]) {
                logical = side.logical;
                side = side.children.swap_remove(0);
            }
            let origin = ShuffleOrigin::EnsureRequirements;
            Physical { logical, ..self.exchange(&keys[at], Some(count), side, origin) }
        };
        let [left, right] = sides;
        [placed(left, 0), placed(right, 1)]
    }
}

/// A null key matches nothing. So for `<=>` a key becomes two: its value or a stand-in, and whether
/// it was null.
fn never_null(key: Expr) -> Vec<Expr> {
    let data_type = key.data_type.clone();
    let is_null = Expr::predicate(expr::Operator::IsNull, vec![key.clone()]);
    if data_type == DataType::Null {
        return vec![is_null];
    }
    let either = vec![key, Expr::literal(stand_in(&data_type), data_type.clone())];
    vec![
        Expr::new(Kind::Operator(expr::Operator::Coalesce), either).typed(data_type, false),
        is_null,
    ]
}

fn stand_in(data_type: &DataType) -> Datum {
    match data_type {
        DataType::Null => Datum::Null,
        DataType::Boolean => Datum::Bool(false),
        DataType::Float | DataType::Double => Datum::Double(0.0),
        DataType::Decimal(..) => Expr::int(0).cast_to(data_type).constant().unwrap_or_default(),
        DataType::String => Datum::str(""),
        DataType::Binary => Datum::Binary(Rc::default()),
        DataType::Date => Datum::Date(0),
        DataType::Timestamp | DataType::TimestampNtz => Datum::Timestamp(0),
        DataType::Array(_) | DataType::Map(_) => Datum::List(Rc::default()),
        DataType::Struct(fields) => fields.iter().map(|it| stand_in(&it.data_type)).collect(),
        _ => Datum::Int(0),
    }
}

/// For an equality between the two sides: the left side's expression and the right side's.
fn key_pair(condition: &Expr, join: &Plan) -> Option<[Expr; 2]> {
    let is_equality =
        condition.is(expr::Operator::Equal) || condition.is(expr::Operator::NullSafeEqual);
    let [a, b] = &condition.children[..] else { return None };
    let is_of = |key: &Expr, side: usize| {
        !key.reads_only(&[]) && key.reads_only(join.children[side].output())
    };
    let pair = [[a, b], [b, a]].into_iter().find(|[left, right]| is_of(left, 0) && is_of(right, 1));
    pair.filter(|_| is_equality && condition.is_self_contained()).map(|pair| pair.map(Expr::clone))
}

/// The two sides of a `NOT IN` of one column, whose condition is `a = b OR isnull(a = b)`.
fn not_in_keys(condition: &Expr, plan: &Plan) -> Option<[Expr; 2]> {
    use expr::Operator::{Equal, IsNull, Or};
    let [same, unknown] = &condition.children[..] else { return None };
    let fits =
        condition.is(Or) && same.is(Equal) && unknown.is(IsNull) && unknown.children[0] == *same;
    key_pair(same, plan).filter(|_| fits)
}
