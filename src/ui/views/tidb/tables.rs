//! The tables as a reader that began at this step would see them.

use super::*;

pub fn draw(_: &Shown, database: &Database) -> Html {
    html! {
        <>
            <p class="tidb-about">{ text!("tidb-tables-about") }</p>
            <div class="tidb-tables">{ for database.live_tables().map(|it| table(database, it)) }</div>
        </>
    }
}

fn table(database: &Database, table: &TableInfo) -> Html {
    let keys: Vec<&KeyInfo> = database.keys_of(table.id).filter(|key| key.index == 0).collect();
    let has_locks = keys.iter().any(|key| key.lock.is_some());
    let row = |key: &KeyInfo| {
        let cells = database.visible(key);
        let lock =
            key.lock.as_ref().map(|lock| match (&lock.content, database.is_committed(lock)) {
                (_, true) => text!("tidb-lock-committed"),
                (Content::Put { cells: new, .. }, _) => {
                    let differs = |(at, cell): &(usize, &String)| {
                        cells.is_none_or(|old| old.get(*at) != Some(cell))
                    };
                    let news: Vec<&str> =
                        new.iter().enumerate().filter(differs).map(|(_, it)| it.as_str()).collect();
                    let news = if news.is_empty() { new.join(", ") } else { news.join(", ") };
                    text!("tidb-lock-hides", value = news)
                }
                _ => text!("tidb-lock-deletes"),
            });
        (cells.is_some() || lock.is_some()).then(|| html! {
            <tr class={classes!(database.is_changed(key).then_some("changed"))} data-visible={cells.is_some().to_string()}>
                if let Some(cells) = cells {
                    { for cells.iter().map(|cell| html! { <td data-cell="">{ cell }</td> }) }
                } else {
                    <td class="absent" colspan={table.columns.len().to_string()}>{ text!("tidb-no-row") }</td>
                }
                if has_locks {
                    <td class={classes!(lock.is_some().then_some("lock"))}>{ lock }</td>
                }
            </tr>
        })
    };
    html! {
        <section data-table={table.name.clone()}>
            <h2>
                { &table.name }
                if table.is_locked {
                    <span class="tidb-tag">{ text!("tidb-table-lock") }</span>
                }
            </h2>
            <table class="data-table">
                <thead>
                    <tr>
                        { for table.columns.iter().map(|name| html! { <th>{ name }</th> }) }
                        if has_locks {
                            <th>{ text!("tidb-lock") }</th>
                        }
                    </tr>
                </thead>
                <tbody>{ for keys.iter().copied().filter_map(row) }</tbody>
            </table>
            if keys.len() >= FOLLOWED_KEYS {
                <p class="tidb-about">{ text!("tidb-some-keys", count = FOLLOWED_KEYS) }</p>
            }
        </section>
    }
}
