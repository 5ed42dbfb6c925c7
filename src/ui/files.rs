//! The site's text files: lessons, translations and the reference, fetched when first needed.
//!
//! Reading never waits. It notes what is missing, and the caller fetches that and tries again.
//! So the code that decides what to open stays plain, and runs in tests without a browser.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    NotFetched,
    /// The server's answer, such as 404.
    Status(u16),
    Unreachable,
}

pub type File = Result<Rc<str>, Missing>;

thread_local! {
    static FETCHED: RefCell<BTreeMap<String, File>> = const { RefCell::new(BTreeMap::new()) };
    static WANTED: RefCell<BTreeSet<String>> = const { RefCell::new(BTreeSet::new()) };
}

/// `address` is relative to the page.
pub fn read(address: &str) -> File {
    if cfg!(test) {
        let file = std::fs::read_to_string(format!("static/{address}"));
        return file.map(Rc::from).map_err(|_| Missing::Status(404));
    }
    FETCHED.with_borrow(|fetched| fetched.get(address).cloned()).unwrap_or_else(|| {
        WANTED.with_borrow_mut(|wanted| wanted.insert(address.to_owned()));
        Err(Missing::NotFetched)
    })
}

/// Fetches, side by side, all that `read` has missed. None if it has missed nothing.
pub fn fetch_wanted() -> Option<impl Future<Output = ()>> {
    let request =
        |address: String| (JsFuture::from(gloo::utils::window().fetch_with_str(&address)), address);
    let requests: Vec<_> = WANTED.take().into_iter().map(request).collect();
    (!requests.is_empty()).then_some(async {
        for (response, address) in requests {
            let file = body(response).await;
            FETCHED.with_borrow_mut(|fetched| fetched.insert(address, file));
        }
    })
}

/// The result of `attempt` once it has missed no file.
pub async fn eventually<T>(attempt: impl Fn() -> T) -> T {
    loop {
        let result = attempt();
        match fetch_wanted() {
            Some(fetching) => fetching.await,
            None => return result,
        }
    }
}

/// Lets the next `read` try again for what the network failed to bring.
pub fn forget_failures() {
    FETCHED.with_borrow_mut(|fetched| {
        fetched.retain(|_, file| matches!(file, Ok(_) | Err(Missing::Status(404))));
    });
}

async fn body(response: JsFuture) -> File {
    let unreachable = |_| Missing::Unreachable;
    let response: Response = response.await.map_err(unreachable)?.unchecked_into();
    if !response.ok() {
        return Err(Missing::Status(response.status()));
    }
    let text = JsFuture::from(response.text().map_err(unreachable)?).await.map_err(unreachable)?;
    Ok(text.as_string().unwrap_or_default().into())
}
