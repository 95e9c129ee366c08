//! The `tokenizers` crate. Its functions are described in `lib.rs`.

use tokenizers::models::bpe::BPE;
use tokenizers::{
    AddedToken, AddedVocabulary, DecoderWrapper, Model, NormalizerWrapper, PostProcessorWrapper,
    PreTokenizerWrapper, TokenizerImpl,
};

use crate::ffi::{Entry, Processed};
use crate::panics::{Result, contain};

type BpeTokenizer = TokenizerImpl<
    BPE,
    NormalizerWrapper,
    PreTokenizerWrapper,
    PostProcessorWrapper,
    DecoderWrapper,
>;

pub struct Tokenizer(tokenizers::Tokenizer);

pub fn parse_tokenizer(json: &[u8]) -> Result<Box<Tokenizer>> {
    contain(|| {
        tokenizers::parallelism::set_parallelism(false);
        // The general reader copies the vocabulary several times to learn the model's type, so the
        // commonest type is tried first.
        let mut inner = match serde_json::from_slice::<BpeTokenizer>(json) {
            Ok(bpe) => bpe.into(),
            Err(_) => tokenizers::Tokenizer::from_bytes(json)?,
        };
        inner.with_truncation(None)?.with_padding(None);
        Ok(Box::new(Tokenizer(inner)))
    })
}

impl Tokenizer {
    pub fn set_normalizer(&mut self, json: &str) -> Result<()> {
        contain(|| {
            let normalizer: Option<NormalizerWrapper> = serde_json::from_str(json)?;
            self.0.with_normalizer(normalizer)?;
            Ok(())
        })
    }

    pub fn set_pre_tokenizer(&mut self, json: &str) -> Result<()> {
        contain(|| {
            let pre_tokenizer: Option<PreTokenizerWrapper> = serde_json::from_str(json)?;
            self.0.with_pre_tokenizer(pre_tokenizer);
            Ok(())
        })
    }

    pub fn clear_added_tokens(&mut self) {
        self.0.with_added_vocabulary(AddedVocabulary::new());
    }

    pub fn add_tokens(&mut self, json: &str) -> Result<()> {
        contain(|| {
            let tokens: Vec<AddedToken> = serde_json::from_str(json)?;
            self.0.add_tokens(tokens)?;
            Ok(())
        })
    }

    pub fn set_specials_as_text(&mut self, as_text: bool) {
        self.0.set_encode_special_tokens(as_text);
    }

    pub fn decoder_json(&self) -> Result<String> {
        contain(|| Ok(serde_json::to_string(&self.0.get_decoder())?))
    }

    pub fn encode(&self, text: &str) -> Result<Vec<u32>> {
        contain(|| Ok(self.0.encode_fast(text, false)?.get_ids().to_vec()))
    }

    pub fn encode_processed(&self, text: &str) -> Result<Processed> {
        contain(|| {
            let encoding = self.0.encode_fast(text, true)?;
            Ok(Processed {
                ids: encoding.get_ids().to_vec(),
                inserted: encoding.get_special_tokens_mask().to_vec(),
            })
        })
    }

    pub fn entry(&self, id: u32) -> Entry {
        let vocabulary = self.0.get_added_vocabulary();
        let added = vocabulary.get_added_tokens_decoder().get(&id);
        let in_model = self.0.get_model().id_to_token(id);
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
        self.0.token_to_id(spelling).map_or(-1, i64::from)
    }
}
