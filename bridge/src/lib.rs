//! Hugging Face's crates, as C++ sees them. Every decision is made on the C++ side, in `src/hub/`.

mod panics;
mod tokenizer;

use tokenizer::{Tokenizer, parse_tokenizer};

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

    // An `Err` reaches C++ as `rust::Error`. JSON arguments are spelled as in tokenizer.json.
    extern "Rust" {
        type Tokenizer;

        /// The file's truncation and padding are switched off.
        fn parse_tokenizer(json: &[u8]) -> Result<Box<Tokenizer>>;

        fn set_normalizer(&mut self, json: &str) -> Result<()>;
        fn set_pre_tokenizer(&mut self, json: &str) -> Result<()>;
        fn clear_added_tokens(&mut self);
        fn add_tokens(&mut self, json: &str) -> Result<()>;
        fn set_specials_as_text(&mut self, as_text: bool);

        fn decoder_json(&self) -> Result<String>;
        fn encode(&self, text: &str) -> Result<Vec<u32>>;
        fn encode_processed(&self, text: &str) -> Result<Processed>;
        fn entry(&self, id: u32) -> Entry;
        /// -1 if there is no such token.
        fn id_of(&self, spelling: &str) -> i64;
    }
}
