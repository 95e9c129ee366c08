//! Rust's crates, as C++ sees them. Every decision is made on the C++ side, in `src/hub/` and `src/tables/`.

mod files;
mod panics;
mod python;
mod template;
mod tokenizer;

use files::{decode_text, gunzip, read_workbook, unzip};
use template::render_template;
use tokenizer::{Tokenizer, parse_tokenizer, read_bpe_files, read_word_piece_file};

#[cxx::bridge(namespace = "otherwords::bridge")]
mod ffi {
    /// One id of a vocabulary. An id that the tokenizer lacks is neither `in_model` nor `added`.
    struct Entry {
        spelling: String,
        in_model: bool,
        added: bool,
        special: bool,
    }

    /// A text's ids after the post-processor; `inserted` is 1 for those that it put in.
    struct Processed {
        ids: Vec<u32>,
        inserted: Vec<u32>,
    }

    /// A token with the bytes of the text that it stands for, and the index of its word.
    struct Located {
        id: u32,
        word: u32,
        begin: usize,
        end: usize,
    }

    /// A template's variable, or a message's role and content.
    struct Named {
        name: String,
        text: String,
    }

    struct Switch {
        name: String,
        on: bool,
    }

    struct TemplateInput {
        messages: Vec<Named>,
        variables: Vec<Named>,
        switches: Vec<Switch>,
        unix_seconds: i64,
        fuel: u64,
    }

    enum Outcome {
        Rendered,
        Raised,
        OutOfFuel,
    }

    /// `text` is the template's own message if it raised one.
    struct Rendering {
        outcome: Outcome,
        text: String,
    }

    /// With U+FFFD for what is not in the encoding, if `is_damaged`.
    struct Decoded {
        text: String,
        encoding: String,
        is_damaged: bool,
    }

    /// What could be unpacked, and why the rest could not. Past the limit, `bytes` is longer than it.
    struct Unpacked {
        name: String,
        bytes: Vec<u8>,
        failure: String,
    }

    struct SheetCell {
        row: u32,
        column: u32,
        text: String,
        /// A formula whose result was never saved.
        is_unknown: bool,
    }

    struct Sheet {
        name: String,
        is_hidden: bool,
        /// Those that are not empty, by row and then column.
        cells: Vec<SheetCell>,
    }

    // An `Err` reaches C++ as `rust::Error`. JSON arguments are spelled as in tokenizer.json.
    extern "Rust" {
        type Tokenizer;

        /// The file's truncation and padding are switched off.
        fn parse_tokenizer(json: &[u8]) -> Result<Box<Tokenizer>>;
        fn read_bpe_files(vocabulary: &str, merges: &str) -> Result<Box<Tokenizer>>;
        fn read_word_piece_file(vocabulary: &str) -> Result<Box<Tokenizer>>;

        // Each keeps the vocabulary and resets the other options; false if the model is of another type.
        fn reset_bpe(&mut self, fuse_unknown: bool, byte_fallback: bool) -> bool;
        fn reset_word_piece(&mut self, unknown: &str) -> bool;
        fn reset_unigram(&mut self, unknown_id: usize) -> Result<bool>;

        fn set_normalizer(&mut self, json: &str) -> Result<()>;
        fn set_pre_tokenizer(&mut self, json: &str) -> Result<()>;
        fn clear_post_processor(&mut self);
        fn clear_added_tokens(&mut self);
        fn add_tokens(&mut self, json: &str) -> Result<()>;
        fn set_specials_as_text(&mut self, as_text: bool);

        /// An object with `normalizer`, `decoder`, `pad_token` and `added_tokens`, keyed by id.
        fn parts_json(&self) -> Result<String>;
        fn encode(&self, text: &str) -> Result<Vec<u32>>;
        fn encode_located(&self, text: &str) -> Result<Vec<Located>>;
        fn encode_processed(&self, text: &str) -> Result<Processed>;
        /// Adds tokens for this call alone. Each comes back as the id at its place in `ids`.
        fn encode_with_aliases(&mut self, text: &str, json: &str, ids: &[u32]) -> Result<Vec<u32>>;
        fn entry(&self, id: u32) -> Entry;
        /// -1 if there is no such token.
        fn id_of(&self, spelling: &str) -> i64;

        /// In the Jinja environment of `apply_chat_template`, with the generation prompt.
        fn render_template(source: &str, input: &TemplateInput) -> Result<Rendering>;

        /// A byte order mark overrides the label, which is one of the WHATWG's.
        fn decode_text(bytes: &[u8], label: &str) -> Result<Decoded>;
        fn gunzip(bytes: &[u8], most_bytes: usize) -> Unpacked;
        /// Stops after the member that fails or takes the total past the limit.
        fn unzip(bytes: &[u8], most_bytes: usize) -> Result<Vec<Unpacked>>;
        /// Stops after the cell that takes the text or the count of cells past its limit.
        fn read_workbook(bytes: &[u8], most_bytes: usize, most_cells: usize) -> Result<Vec<Sheet>>;
    }
}
