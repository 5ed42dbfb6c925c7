//! `WholeTextFileRDD`: one record for each file, (path, content). Small files share a partition.

use std::rc::Rc;

use bytes::Bytes;

use super::common::*;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WholeTextFileRdd {
    #[serde(skip)]
    groups: Rc<[Vec<(String, Bytes)>]>,
}

impl WholeTextFileRdd {
    /// Each file comes with its path.
    pub fn define(
        files: Result<Vec<(String, Bytes)>, Defect>,
        min_partitions: u32,
    ) -> RddDefinition {
        let files = match files {
            Ok(files) => files,
            Err(defect) => return RddDefinition::source(WholeTextFileRdd::default(), Err(defect)),
        };
        let bytes = |files: &[(String, Bytes)]| files.iter().map(|(_, it)| it.len()).sum::<usize>();
        let goal = bytes(&files).div_ceil(min_partitions.max(1) as usize).max(1);

        let mut groups: Vec<Vec<(String, Bytes)>> = Vec::new();
        for file in files {
            match groups.last_mut() {
                Some(group) if bytes(group) < goal => group.push(file),
                _ => groups.push(vec![file]),
            }
        }
        let partitions = groups.len() as u32;
        RddDefinition::source(WholeTextFileRdd { groups: groups.into() }, Ok(partitions))
    }
}

impl RddClass for WholeTextFileRdd {
    fn name(&self) -> String {
        "WholeTextFileRDD".into()
    }

    fn compute(&self, _: &mut Vm, split: Split) -> Outcome<RecordIterator> {
        Ok(split.input_records())
    }

    fn input(&self, vm: &mut Vm, partition: PartitionIndex) -> Outcome<Option<Bytes>> {
        let records = self.groups[partition as usize].iter().map(|(path, content)| {
            Value::pair(Value::str(path), Value::str(&String::from_utf8_lossy(content)))
        });
        serialized(vm, records).map(Some)
    }
}
