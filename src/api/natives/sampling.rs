//! Sampling a whole partition, which `sortByKey` does to every key.

use super::*;
use crate::executor::for_each_record;
use crate::rdd::XorShift;

pub(super) fn register(natives: &mut Natives) {
    natives.add("$Sampling.reservoir/3", reservoir);
}

/// The n-th record takes a kept one's place with a chance of `size` in n.
fn reservoir(vm: &mut Vm, args: &[Value]) -> Outcome<Value> {
    let (size, mut random) = (vm.int(&args[1])? as usize, XorShift::new(vm.long(&args[2])?));
    let (mut kept, mut seen) = (Vec::new(), 0);
    for_each_record(vm, &args[0], |_, record| {
        seen += 1;
        if kept.len() < size {
            kept.push(record);
        } else if let Some(place) = kept.get_mut((random.next_double() * seen as f64) as usize) {
            *place = record;
        }
        Ok(())
    })?;
    Ok(Value::pair(Value::array(kept), Value::Long(seen)))
}
