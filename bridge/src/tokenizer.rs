//! The `tokenizers` crate. Its functions are described in `lib.rs`.

use std::collections::{BTreeMap, HashMap};

use tokenizers::models::{bpe::BPE, unigram::Unigram, wordpiece::WordPiece};
use tokenizers::{
    AddedToken, AddedVocabulary, DecoderWrapper, Model, ModelWrapper, NormalizerWrapper,
    PostProcessorWrapper, PreTokenizerWrapper, TokenizerImpl,
};

use crate::ffi::{Entry, Located, Processed};
use crate::panics::{Result, contain};

type BpeTokenizer = TokenizerImpl<
    BPE,
    NormalizerWrapper,
    PreTokenizerWrapper,
    PostProcessorWrapper,
    DecoderWrapper,
>;

pub struct Tokenizer {
    inner: tokenizers::Tokenizer,
    pad_token: Option<String>,
}

fn wrap(mut inner: tokenizers::Tokenizer) -> Result<Box<Tokenizer>> {
    tokenizers::parallelism::set_parallelism(false);
    let pad_token = inner.get_padding().map(|padding| padding.pad_token.clone());
    inner.with_truncation(None)?.with_padding(None);
    // The crate keeps the words that it has seen in each thread, even after the tokenizer is gone.
    if let ModelWrapper::BPE(bpe) = inner.get_model() {
        let mut uncached = bpe.clone();
        uncached.resize_cache(0);
        inner.with_model(uncached);
    }
    Ok(Box::new(Tokenizer { inner, pad_token }))
}

pub fn parse_tokenizer(json: &[u8]) -> Result<Box<Tokenizer>> {
    contain(|| {
        // The general reader copies the vocabulary several times to learn the model's type, so the
        // commonest type is tried first.
        let inner = match serde_json::from_slice::<BpeTokenizer>(json) {
            Ok(bpe) => bpe.into(),
            Err(_) => tokenizers::Tokenizer::from_bytes(json)?,
        };
        wrap(inner)
    })
}

pub fn read_bpe_files(vocabulary: &str, merges: &str) -> Result<Box<Tokenizer>> {
    contain(|| {
        wrap(tokenizers::Tokenizer::new(
            BPE::from_file(vocabulary, merges).build()?,
        ))
    })
}

pub fn read_word_piece_file(vocabulary: &str) -> Result<Box<Tokenizer>> {
    contain(|| {
        wrap(tokenizers::Tokenizer::new(
            WordPiece::from_file(vocabulary).build()?,
        ))
    })
}

impl Tokenizer {
    pub fn reset_bpe(&mut self, fuse_unknown: bool, byte_fallback: bool) -> bool {
        let ModelWrapper::BPE(mut model) = self.inner.get_model().clone() else {
            return false;
        };
        model.dropout = None;
        model.unk_token = None;
        model.continuing_subword_prefix = None;
        model.end_of_word_suffix = None;
        model.ignore_merges = false;
        model.fuse_unk = fuse_unknown;
        model.byte_fallback = byte_fallback;
        self.inner.with_model(model);
        true
    }

    pub fn reset_word_piece(&mut self, unknown: &str) -> bool {
        let ModelWrapper::WordPiece(mut model) = self.inner.get_model().clone() else {
            return false;
        };
        let defaults = WordPiece::default();
        model.unk_token = unknown.into();
        model.continuing_subword_prefix = defaults.continuing_subword_prefix;
        model.max_input_chars_per_word = defaults.max_input_chars_per_word;
        self.inner.with_model(model);
        true
    }

    pub fn reset_unigram(&mut self, unknown_id: usize) -> Result<bool> {
        contain(|| {
            let ModelWrapper::Unigram(model) = self.inner.get_model() else {
                return Ok(false);
            };
            let pieces = model.iter().cloned().collect();
            self.inner
                .with_model(Unigram::from(pieces, Some(unknown_id), false)?);
            Ok(true)
        })
    }

    pub fn set_normalizer(&mut self, json: &str) -> Result<()> {
        contain(|| {
            let normalizer: Option<NormalizerWrapper> = serde_json::from_str(json)?;
            self.inner.with_normalizer(normalizer)?;
            Ok(())
        })
    }

    pub fn set_pre_tokenizer(&mut self, json: &str) -> Result<()> {
        contain(|| {
            let pre_tokenizer: Option<PreTokenizerWrapper> = serde_json::from_str(json)?;
            self.inner.with_pre_tokenizer(pre_tokenizer);
            Ok(())
        })
    }

    pub fn clear_post_processor(&mut self) {
        self.inner.with_post_processor(None::<PostProcessorWrapper>);
    }

    pub fn clear_added_tokens(&mut self) {
        self.inner.with_added_vocabulary(AddedVocabulary::new());
    }

    pub fn add_tokens(&mut self, json: &str) -> Result<()> {
        contain(|| {
            let tokens: Vec<AddedToken> = serde_json::from_str(json)?;
            self.inner.add_tokens(tokens)?;
            Ok(())
        })
    }

    pub fn set_specials_as_text(&mut self, as_text: bool) {
        self.inner.set_encode_special_tokens(as_text);
    }

    pub fn parts_json(&self) -> Result<String> {
        contain(|| {
            let added: BTreeMap<_, _> = self.inner.get_added_tokens_decoder().into_iter().collect();
            let parts = serde_json::json!({
                "normalizer": self.inner.get_normalizer(),
                "decoder": self.inner.get_decoder(),
                "pad_token": self.pad_token,
                "added_tokens": added,
            });
            Ok(parts.to_string())
        })
    }

    pub fn encode(&self, text: &str) -> Result<Vec<u32>> {
        contain(|| Ok(self.inner.encode_fast(text, false)?.get_ids().to_vec()))
    }

    pub fn encode_located(&self, text: &str) -> Result<Vec<Located>> {
        contain(|| {
            let encoding = self.inner.encode(text, false)?;
            let places = encoding.get_offsets().iter().zip(encoding.get_word_ids());
            let tokens = encoding.get_ids().iter().zip(places);
            Ok(tokens
                .map(|(&id, (&(begin, end), word))| Located {
                    id,
                    word: word.unwrap_or_default(),
                    begin,
                    end,
                })
                .collect())
        })
    }

    pub fn encode_with_aliases(&mut self, text: &str, json: &str, ids: &[u32]) -> Result<Vec<u32>> {
        let saved = self.inner.get_added_vocabulary().clone();
        let encoded = contain(|| {
            let aliases: Vec<AddedToken> = serde_json::from_str(json)?;
            self.inner.add_tokens(aliases.clone())?;
            let own_ids = aliases
                .iter()
                .map(|alias| self.inner.token_to_id(&alias.content));
            let meanings: HashMap<_, _> = own_ids.zip(ids).collect();
            let meaning = |id| meanings.get(&Some(id)).map_or(id, |&&meant| meant);
            Ok(self.encode(text)?.into_iter().map(meaning).collect())
        });
        self.inner.with_added_vocabulary(saved);
        encoded
    }

    pub fn encode_processed(&self, text: &str) -> Result<Processed> {
        contain(|| {
            let encoding = self.inner.encode_fast(text, true)?;
            Ok(Processed {
                ids: encoding.get_ids().to_vec(),
                inserted: encoding.get_special_tokens_mask().to_vec(),
            })
        })
    }

    pub fn entry(&self, id: u32) -> Entry {
        let vocabulary = self.inner.get_added_vocabulary();
        let added = vocabulary.get_added_tokens_decoder().get(&id);
        let in_model = self.inner.get_model().id_to_token(id);
        Entry {
            in_model: in_model.is_some(),
            added: added.is_some(),
            special: added.is_some_and(|token| token.special),
            spelling: added
                .map(|token| token.content.clone())
                .or(in_model)
                .unwrap_or_default(),
        }
    }

    pub fn id_of(&self, spelling: &str) -> i64 {
        self.inner.token_to_id(spelling).map_or(-1, i64::from)
    }
}
