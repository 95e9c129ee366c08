"""A tokenizer as files that the program reads by itself, with every step that `transformers` has given it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors
from transformers.convert_slow_tokenizer import import_protobuf

from otherwords.errors import UnsupportedError

ROLES = ("bos_token", "eos_token", "unk_token", "pad_token", "mask_token", "cls_token", "sep_token")
# Of a piece that only the other language's model has.
FOREIGN_PIECE_SCORE = -1e4


def marian_backend(tokenizer: Any, model_file: str) -> Tokenizer:
    """Marian has a SentencePiece model for each language, and one table of ids for both."""
    proto = import_protobuf().ModelProto()
    proto.ParseFromString(Path(model_file).read_bytes())
    scores = {each.piece: each.score for each in proto.pieces}
    ids: Mapping[str, int] = tokenizer.encoder
    pieces = [(piece, scores.get(piece, FOREIGN_PIECE_SCORE)) for piece in sorted(ids, key=ids.__getitem__)]
    backend = Tokenizer(models.Unigram(pieces, unk_id=tokenizer.unk_token_id))
    character_map = proto.normalizer_spec.precompiled_charsmap
    steps = [normalizers.Precompiled(character_map)] if character_map else []
    backend.normalizer = normalizers.Sequence(
        [*steps, normalizers.Strip(), normalizers.Replace(Regex(" +"), " ")]
    )
    backend.pre_tokenizer, backend.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    end = (tokenizer.eos_token, tokenizer.eos_token_id)
    backend.post_processor = processors.TemplateProcessing(["$A", end[0]], special_tokens=[end])
    backend.add_special_tokens(tokenizer.all_special_tokens)
    backend.add_tokens([AddedToken(code, normalized=False) for code in tokenizer.supported_language_codes])
    return backend


def tokenizer_files(tokenizer: Any, for_source: bool = False) -> dict[str, str]:
    if hasattr(tokenizer, "spm_target") and not tokenizer.separate_vocabs:
        backend = marian_backend(tokenizer, tokenizer.spm_files[0 if for_source else 1])
    elif not (backend := getattr(tokenizer, "backend_tokenizer", None)):
        raise UnsupportedError(
            "The tokenizer has no tokenizer.json; give a fast one, as AutoTokenizer usually does."
        )
    settings = {role: str(token) for role in ROLES if (token := getattr(tokenizer, role, None))}
    settings |= {"tokenizer_class": "TokenizersBackend", "chat_template": tokenizer.chat_template}
    return {
        "config.json": "{}",
        "tokenizer.json": backend.to_str(),
        "tokenizer_config.json": json.dumps(settings),
    }
