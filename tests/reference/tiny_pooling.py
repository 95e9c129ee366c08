"""Makes a saved base model into a sentence-transformers folder."""

from pathlib import Path

from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Normalize, Pooling, Transformer

from json_file import write_json
from tiny_recipe import SentencePooling


def write_old_files(folder: Path, pooling: SentencePooling, width: int) -> None:
    modules = [("", "Transformer"), ("1_Pooling", "Pooling")]
    if pooling.normalize:
        modules.append(("2_Normalize", "Normalize"))
    write_json(
        folder / "modules.json",
        [
            {"idx": index, "name": str(index), "path": path, "type": f"sentence_transformers.models.{kind}"}
            for index, (path, kind) in enumerate(modules)
        ],
    )
    write_json(
        folder / "1_Pooling/config.json",
        {
            "word_embedding_dimension": width,
            "pooling_mode_cls_token": pooling.mode == "cls",
            "pooling_mode_mean_tokens": pooling.mode == "mean",
            "pooling_mode_max_tokens": pooling.mode == "max",
            "pooling_mode_mean_sqrt_len_tokens": False,
        },
    )
    write_json(
        folder / "sentence_bert_config.json",
        {"max_seq_length": pooling.max_seq_length, "do_lower_case": False},
    )


def add_pooling_files(folder: Path, pooling: SentencePooling, width: int) -> None:
    if pooling.old_files:
        write_old_files(folder, pooling, width)
        return
    modules = [Transformer(str(folder), max_seq_length=pooling.max_seq_length), Pooling(width, pooling.mode)]
    if pooling.normalize:
        modules.append(Normalize())
    SentenceTransformer(modules=modules, device="cpu").save(str(folder), create_model_card=False)
