//! `CartesianRDD`: every record of one parent paired with every record of the other.
//!
//! It has a partition for each pair of parent partitions. Each parent partition feeds many
//! children, yet both dependencies are narrow, because the driver can say which.

use super::common::*;

#[derive(Clone, Serialize, Deserialize)]
pub struct CartesianRdd;

impl CartesianRdd {
    pub fn blueprint(left: &Rdd, right: &Rdd) -> Blueprint {
        let columns = right.partitions;
        let partitions = left.partitions * columns;
        let listed = |parent_of: &dyn Fn(PartitionIndex) -> PartitionIndex| {
            NarrowDependency::Listed((0..partitions).map(|cell| vec![parent_of(cell)]).collect())
        };
        Blueprint {
            partitions: Ok(partitions),
            dependencies: vec![
                Dependency::Narrow(left.id, listed(&|cell| cell / columns)),
                Dependency::Narrow(right.id, listed(&|cell| cell % columns)),
            ],
            partitioner: None,
            class: CartesianRdd.into(),
        }
    }
}

impl RddClass for CartesianRdd {
    fn name(&self) -> String {
        "CartesianRDD".into()
    }

    /// The right partition is computed anew for each record on the left, unless it is cached.
    fn compute(&self, vm: &mut Vm, split: Split) -> Outcome<RecordIterator> {
        Ok(split.read(vm, 0)?.flat_map(move |vm, left| {
            Ok(split.read(vm, 1)?.map(move |_, right| Ok(Value::pair(left.clone(), right))))
        }))
    }
}
