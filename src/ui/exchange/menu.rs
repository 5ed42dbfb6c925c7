//! The Files menu.

use web_sys::HtmlInputElement;

use super::file_row::{Contents, FileRow};
use super::*;
use crate::ui::shell::Popover;

/// A program can save thousands of parts. The zip has them all.
const MOST_SAVED: usize = 50;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = pickedFiles)]
    fn picked_files(input: &HtmlInputElement) -> Array;
}

pub fn picker(label: String, is_folder: bool, on_pick: Callback<Array>) -> Html {
    let onchange = move |event: Event| {
        let files = picked_files(&event.target_unchecked_into());
        if files.length() > 0 {
            on_pick.emit(files);
        }
    };
    html! {
        <label class="picker">
            { label }
            <input class="visually-hidden" type="file" multiple=true webkitdirectory={is_folder} {onchange} />
        </label>
    }
}

pub fn view(context: &Context<Exchange>) -> Html {
    let (props, link) = (context.props(), context.link());
    let takes = |purpose| link.callback(move |files| Message::Take(files, purpose));
    let on_remove = link.callback(Message::RemoveData);
    html! {
        <Popover id="files" label={text!("files")}>
            <h2>{ text!("files-program") }</h2>
            <div class="pickers">
                <span class="closes">{ picker(text!("files-open-project"), true, takes(Purpose::Program)) }</span>
                if !props.shows_recording {
                    <span class="closes">{ picker(text!("files-add-source"), false, takes(Purpose::Project)) }</span>
                    <button class="closes" onclick={link.callback(|_| Message::NewSource)}>{ text!("files-new-source") }</button>
                }
            </div>
            if props.has_goals {
                <h2>{ text!("marking") }</h2>
                <p>{ text!("marking-about") }</p>
                <div class="pickers">
                    <span class="closes">{ picker(text!("marking-folder"), true, takes(Purpose::Marking)) }</span>
                    <span class="closes">{ picker(text!("marking-files"), false, takes(Purpose::Marking)) }</span>
                </div>
            }
            if !props.saved.is_empty() {
                { saved(context) }
            }
            <h2>{ text!("files-own") }</h2>
            <p>{ text!("files-own-about") }</p>
            <ul>
                for file in named_blobs(&own_files()) {
                    <FileRow key={file.path()} path={file.path()} contents={Contents::Added(file.blob())}
                        on_remove={Some(on_remove.clone())} />
                }
            </ul>
            <div class="pickers">{ picker(text!("files-add"), false, takes(Purpose::Data)) }</div>
            <h2>{ text!("files-spark") }</h2>
            <p>{ text!("files-spark-about") }</p>
            <div class="pickers">
                <button class="closes" disabled={props.shows_recording}
                    onclick={link.callback(|_| Message::Export)}>{ text!("files-export") }</button>
                <span class="closes">{ picker(text!("files-open-log"), false, link.callback(Message::OpenLog)) }</span>
                <span class="closes">{ picker(text!("files-open-folder"), true, link.callback(Message::OpenLog)) }</span>
            </div>
        </Popover>
    }
}

fn saved(context: &Context<Exchange>) -> Html {
    let files = &context.props().saved;
    let rows = files.iter().take(MOST_SAVED).map(|(path, contents)| {
        html! { <FileRow key={path.clone()} path={path.clone()} contents={Contents::Saved(contents.clone())} /> }
    });
    html! {
        <>
            <h2>{ text!("files-saved") }</h2>
            <ul>{ for rows }</ul>
            <div class="pickers">
                <button onclick={context.link().callback(|_| Message::ZipSaved)}>
                    { text!("files-zip", count = files.len()) }
                </button>
            </div>
        </>
    }
}
