//! The keys in their order, region by region, with what each column family holds for them.

use super::*;

pub fn draw(_: &Shown, database: &Database) -> Html {
    let keys: Vec<&KeyInfo> =
        database.live_tables().flat_map(|it| database.keys_of(it.id)).collect();
    let region_id = |key: &KeyInfo| database.region_of(key).map(|region| region.id);
    let groups = keys.chunk_by(|a, b| region_id(a) == region_id(b)).filter_map(|keys| {
        let region = database.region_of(keys[0])?;
        Some(html! {
            <tbody data-region={region.id.to_string()}>
                <tr class="group">
                    <th colspan="4" scope="rowgroup">{ heading(database, region, keys) }</th>
                </tr>
                { for keys.iter().map(|key| row(database, key)) }
            </tbody>
        })
    });
    html! {
        <>
            <table class="data-table tidb-keys">
                <thead>
                    <tr>
                        <th>{ text!("tidb-key") }</th>
                        <th>{ text!("tidb-lock-cf") }</th>
                        <th>{ text!("tidb-write-cf") }</th>
                        <th>{ text!("tidb-reader-sees") }</th>
                    </tr>
                </thead>
                { for groups }
            </table>
            <p class="tidb-about">{ text!("tidb-keys-about", count = FOLLOWED_KEYS) }</p>
        </>
    }
}

fn heading(database: &Database, region: &RegionInfo, keys: &[&KeyInfo]) -> String {
    let table = database.tables.get(&keys[0].table).map_or("", |table| &table.name);
    match region.leader {
        Some(store) => text!("tidb-region-on", region = region.id, store = store, table = table),
        None => text!("tidb-region-down", region = region.id, table = table),
    }
}

fn row(database: &Database, key: &KeyInfo) -> Html {
    let bytes: Vec<String> = key.bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    let indexes = database.tables.get(&key.table).into_iter().flat_map(|table| &table.indexes);
    let index = indexes.filter(|(id, _)| *id == key.index).map(|(_, name)| name).next();
    let version = |version: &VersionInfo| {
        html! {
            <div title={text!("tidb-began", ts = timestamp(version.start_ts))}>
                <span class="ts">{ timestamp(version.commit_ts) }</span>{ " " }{ content(key, &version.content) }
            </div>
        }
    };
    html! {
        <tr class={classes!(database.is_changed(key).then_some("changed"))} data-key={key.label.clone()}>
            <td>
                <details>
                    <summary><code>{ &key.label }</code></summary>
                    if let Some(index) = index {
                        <div>{ text!("tidb-of-index", index = index) }</div>
                    }
                    <code class="bytes">{ bytes.join(" ") }</code>
                </details>
            </td>
            if let Some(lock) = &key.lock {
                <td class="lock">
                    <span class="ts">{ timestamp(lock.start_ts) }</span>{ " " }{ content(key, &lock.content) }
                    <div>{ lock_role(database, key, lock) }</div>
                </td>
            } else {
                <td />
            }
            <td>{ for key.versions.iter().map(version) }</td>
            <td>{ database.visible(key).map_or("–".to_owned(), |cells| value(key, cells)) }</td>
        </tr>
    }
}

fn lock_role(database: &Database, key: &KeyInfo, lock: &LockInfo) -> Html {
    if lock.primary != key.label {
        return text!("tidb-secondary", primary = &lock.primary).into();
    }
    let role = match lock.expires.checked_sub(database.now) {
        Some(left) => text!("tidb-primary", seconds = left / 1000),
        None => text!("tidb-primary-expired"),
    };
    html! { <strong data-primary="">{ role }</strong> }
}

fn content(key: &KeyInfo, content: &Content) -> String {
    match content {
        Content::Put { cells, is_in_default_cf: true } => {
            text!("tidb-put-long", value = value(key, cells))
        }
        Content::Put { cells, .. } => format!("Put {}", value(key, cells)),
        Content::Delete => "Delete".to_owned(),
        Content::Rollback => "Rollback".to_owned(),
    }
}

fn value(key: &KeyInfo, cells: &[String]) -> String {
    if key.index == 0 {
        format!("({})", cells.join(", "))
    } else {
        format!("→ r{}", cells.concat())
    }
}
