"""The table of tiny random models: one row for each folder in tests/models."""

from pathlib import Path

from tiny_recipe import Checkpoint, SentencePooling, TinyModel

MODELS_FOLDER = Path(__file__).resolve().parent.parent / "models"

DECODER = {
    "hidden_size": 24,
    "num_attention_heads": 4,
    "num_hidden_layers": 2,
    "intermediate_size": 34,
    "max_position_embeddings": 96,
}
GROUPED_DECODER = DECODER | {"num_key_value_heads": 2, "rms_norm_eps": 2e-3}
GEMMA = GROUPED_DECODER | {
    "num_hidden_layers": 3,
    "head_dim": 10,
    "query_pre_attn_scalar": 7,
    "sliding_window": 11,
}

# With heads of 12 and a base of 200 the wavelengths are 6, 15, 37, 89, 215 and 519 tokens. The first is
# under 60 / 5 and is kept, the last four are over 60 / 2 and are scaled, and the second is blended.
LLAMA3_SCALING = {
    "rope_type": "llama3",
    "factor": 4.0,
    "low_freq_factor": 2.0,
    "high_freq_factor": 5.0,
    "original_max_position_embeddings": 60,
}

BERT = {
    "hidden_size": 20,
    "num_attention_heads": 2,
    "num_hidden_layers": 2,
    "intermediate_size": 26,
    "max_position_embeddings": 70,
    "layer_norm_eps": 2e-3,
    "type_vocab_size": 3,
}
ROBERTA = BERT | {"type_vocab_size": 1}
DISTILBERT = {"dim": 18, "n_heads": 3, "n_layers": 2, "hidden_dim": 26, "max_position_embeddings": 70}
LABELS = {"id2label": {0: "stormy", 1: "calm", 2: "foggy"}, "label2id": {"stormy": 0, "calm": 1, "foggy": 2}}

DECODERS = {
    "gpt2": TinyModel(
        model_type="gpt2",
        config={
            "n_embd": 40,
            "n_head": 4,
            "n_layer": 2,
            "n_inner": 52,
            "n_positions": 96,
            "layer_norm_epsilon": 3e-3,
        },
    ),
    "gpt2-untied": TinyModel(
        model_type="gpt2",
        config={
            "n_embd": 18,
            "n_head": 3,
            "n_layer": 3,
            "n_positions": 100,
            "layer_norm_epsilon": 2e-3,
            "activation_function": "relu",
            "scale_attn_weights": False,
            "scale_attn_by_inverse_layer_idx": True,
            "tie_word_embeddings": False,
        },
        checkpoint=Checkpoint(pickled=True),
    ),
    "gpt_neox-parallel": TinyModel(
        model_type="gpt_neox",
        config=DECODER
        | {
            "num_attention_heads": 2,
            "layer_norm_eps": 2e-3,
            "rope_parameters": {"rope_type": "default", "rope_theta": 300.0, "partial_rotary_factor": 0.5},
        },
        checkpoint=Checkpoint("float16", stale_buffers=True),
    ),
    "gpt_neox-sequential": TinyModel(
        model_type="gpt_neox",
        config=DECODER
        | {
            "layer_norm_eps": 2e-3,
            "hidden_act": "gelu_fast",
            "use_parallel_residual": False,
            "attention_bias": False,
            "rotary_pct": 1.0,
            "rotary_emb_base": 500,
        },
        old_config=True,
        checkpoint=Checkpoint("float16", pickled=True, stale_buffers=True),
    ),
    "bloom": TinyModel(
        model_type="bloom",
        config={"n_embed": 30, "num_attention_heads": 6, "n_layer": 3, "layer_norm_epsilon": 2e-3},
        old_config=True,
        checkpoint=Checkpoint("float16", renamed={"transformer.": ""}),
    ),
    "llama-linear": TinyModel(
        model_type="llama",
        config=GROUPED_DECODER
        | {
            "num_attention_heads": 6,
            "head_dim": 10,
            "attention_bias": True,
            "mlp_bias": True,
            "rope_theta": 700.0,
            "rope_scaling": {"type": "linear", "factor": 2.5},
        },
        old_config=True,
        checkpoint=Checkpoint(shards=3),
    ),
    "llama-llama3": TinyModel(
        model_type="llama",
        config=GROUPED_DECODER
        | {"head_dim": 12, "tie_word_embeddings": True, "rope_theta": 200.0, "rope_scaling": LLAMA3_SCALING},
        old_config=True,
        further_end_ids=(271, 288),
        checkpoint=Checkpoint("bfloat16"),
    ),
    "llama-falsely-tied": TinyModel(
        model_type="llama",
        config=DECODER
        | {
            "num_attention_heads": 2,
            "rms_norm_eps": 2e-3,
            "hidden_act": "gelu",
            "rope_parameters": LLAMA3_SCALING | {"rope_theta": 200.0},
        },
        misstated={"tie_word_embeddings": True},
    ),
    "mistral-window": TinyModel(
        model_type="mistral",
        config=GROUPED_DECODER
        | {
            "head_dim": 10,
            "sliding_window": 11,
            "rope_parameters": {"rope_type": "linear", "rope_theta": 400.0, "factor": 1.5},
        },
        checkpoint=Checkpoint("bfloat16", shards=2),
    ),
    "mistral-no-window": TinyModel(
        model_type="mistral",
        config=GROUPED_DECODER | {"num_key_value_heads": 1, "sliding_window": None, "rope_theta": 900.0},
        old_config=True,
        checkpoint=Checkpoint("bfloat16", pickled=True, shards=3),
    ),
    "qwen2-window": TinyModel(
        model_type="qwen2",
        config=GROUPED_DECODER
        | {
            "num_hidden_layers": 3,
            "use_sliding_window": True,
            "sliding_window": 9,
            "max_window_layers": 1,
            "rope_theta": 600.0,
            "rope_scaling": None,
        },
        old_config=True,
    ),
    "qwen2-tied": TinyModel(
        model_type="qwen2",
        config=GROUPED_DECODER
        | {"tie_word_embeddings": True, "rope_parameters": {"rope_type": "default", "rope_theta": 250.0}},
        checkpoint=Checkpoint(pickled=True),
    ),
    "qwen3-layer-types": TinyModel(
        model_type="qwen3",
        config=GROUPED_DECODER
        | {
            "num_hidden_layers": 3,
            "head_dim": 10,
            "use_sliding_window": True,
            "sliding_window": 13,
            "layer_types": ["sliding_attention", "full_attention", "sliding_attention"],
            "rope_parameters": {"rope_type": "default", "rope_theta": 800.0},
        },
        checkpoint=Checkpoint("bfloat16"),
    ),
    "qwen3-window-off": TinyModel(
        model_type="qwen3",
        config=GROUPED_DECODER
        | {
            "head_dim": 14,
            "attention_bias": True,
            "use_sliding_window": False,
            "sliding_window": 7,
            "max_window_layers": 1,
            "rope_theta": 350,
        },
        old_config=True,
        checkpoint=Checkpoint("float16"),
    ),
    "qwen2-yarn": TinyModel(
        model_type="qwen2",
        config=GROUPED_DECODER
        | {
            "num_attention_heads": 2,
            "rope_theta": 50.0,
            "rope_scaling": {
                "type": "yarn",
                "factor": 3.0,
                "original_max_position_embeddings": 32,
                "beta_fast": 3.0,
            },
        },
        old_config=True,
    ),
    "opt": TinyModel(
        model_type="opt",
        config={**DECODER, "ffn_dim": 34},
        old_config=True,
        checkpoint=Checkpoint("float16", pickled=True),
    ),
    "opt-norm-after": TinyModel(
        model_type="opt",
        config={
            **DECODER,
            "ffn_dim": 34,
            "do_layer_norm_before": False,
            "enable_bias": False,
            "activation_function": "gelu",
        },
    ),
    "gpt_neo": TinyModel(
        model_type="gpt_neo",
        config={
            "hidden_size": 24,
            "num_heads": 4,
            "num_layers": 3,
            "attention_types": [[["local"], 1], [["global", "local"], 1]],
            "window_size": 10,
            "max_position_embeddings": 96,
            "layer_norm_epsilon": 2e-3,
        },
        old_config=True,
    ),
    "gemma2": TinyModel(
        model_type="gemma2",
        config=GEMMA | {"attn_logit_softcapping": 1.5, "final_logit_softcapping": 14.0, "rope_theta": 300.0},
        old_config=True,
    ),
    "gemma3-old": TinyModel(
        model_type="gemma3_text",
        config=GEMMA
        | {
            "sliding_window_pattern": 3,
            "rope_theta": 900.0,
            "rope_local_base_freq": 60.0,
            "rope_scaling": {"rope_type": "linear", "factor": 2.0},
        },
        old_config=True,
        checkpoint=Checkpoint("bfloat16"),
    ),
    "gemma3-layer-types": TinyModel(
        model_type="gemma3_text",
        config=GEMMA
        | {
            "layer_types": ["full_attention", "sliding_attention", "full_attention"],
            "rope_parameters": {
                "full_attention": {"rope_type": "linear", "factor": 1.5, "rope_theta": 700.0},
                "sliding_attention": {"rope_type": "default", "rope_theta": 80.0},
            },
        },
    ),
    "olmo2": TinyModel(model_type="olmo2", config=GROUPED_DECODER | {"rope_theta": 450.0}, old_config=True),
    "phi3-window": TinyModel(
        model_type="phi3",
        config=GROUPED_DECODER | {"sliding_window": 12, "rope_theta": 500.0, "pad_token_id": None},
        old_config=True,
        misstated={"auto_map": {"AutoModelForCausalLM": "modeling_phi3.Phi3ForCausalLM"}},
        checkpoint=Checkpoint("bfloat16"),
    ),
    "phi3-longrope": TinyModel(
        model_type="phi3",
        config=GROUPED_DECODER
        | {
            "num_attention_heads": 2,
            "max_position_embeddings": 400,
            "original_max_position_embeddings": 96,
            "partial_rotary_factor": 0.5,
            "pad_token_id": None,
            "rope_theta": 200.0,
            "rope_scaling": {
                "type": "longrope",
                "short_factor": [1.0, 1.3, 2.0],
                "long_factor": [2.0, 3.0, 5.0],
            },
        },
        old_config=True,
    ),
    "smollm3": TinyModel(
        model_type="smollm3",
        config=GROUPED_DECODER
        | {
            "num_hidden_layers": 3,
            "no_rope_layer_interval": 2,
            "use_sliding_window": True,
            "sliding_window": 9,
            "pad_token_id": None,
            "rope_theta": 650.0,
        },
        old_config=True,
    ),
}

ENCODERS = {
    "bert-masked": TinyModel(
        model_type="bert",
        task="masked",
        config=BERT | {"position_embedding_type": "absolute"},
        old_config=True,
        checkpoint=Checkpoint(
            renamed={"LayerNorm.weight": "LayerNorm.gamma", "LayerNorm.bias": "LayerNorm.beta"}
        ),
    ),
    "bert-masked-untied": TinyModel(
        model_type="bert", task="masked", config=BERT | {"hidden_act": "relu", "tie_word_embeddings": False}
    ),
    "bert-classification": TinyModel(
        model_type="bert", task="classification", config=BERT | LABELS | {"hidden_act": "gelu_new"}
    ),
    "distilbert-masked": TinyModel(
        model_type="distilbert", task="masked", config=DISTILBERT | {"activation": "relu"}
    ),
    "distilbert-classification": TinyModel(
        model_type="distilbert",
        task="classification",
        config=DISTILBERT | LABELS,
        old_config=True,
        checkpoint=Checkpoint("float16"),
    ),
    # Its head uses GELU whatever `hidden_act` says.
    "roberta-masked": TinyModel(model_type="roberta", task="masked", config=ROBERTA | {"hidden_act": "relu"}),
    "roberta-classification": TinyModel(
        model_type="roberta",
        task="classification",
        config=ROBERTA | LABELS,
        checkpoint=Checkpoint("bfloat16"),
    ),
    "xlm-roberta-masked": TinyModel(
        model_type="xlm-roberta",
        task="masked",
        config=ROBERTA,
        old_config=True,
        checkpoint=Checkpoint(pickled=True),
    ),
    "xlm-roberta-classification": TinyModel(
        model_type="xlm-roberta", task="classification", config=ROBERTA | LABELS | {"hidden_act": "silu"}
    ),
    "bert-embedding-mean": TinyModel(
        model_type="bert",
        task="embedding",
        config=BERT,
        old_config=True,
        pooling=SentencePooling("mean", max_seq_length=48, normalize=True, old_files=True),
    ),
    "distilbert-embedding-max": TinyModel(
        model_type="distilbert",
        task="embedding",
        config=DISTILBERT,
        pooling=SentencePooling("max", max_seq_length=40, old_files=True),
    ),
    "xlm-roberta-embedding-cls": TinyModel(
        model_type="xlm-roberta",
        task="embedding",
        config=ROBERTA,
        pooling=SentencePooling("cls", max_seq_length=44, old_files=True),
    ),
    "roberta-embedding-mean": TinyModel(
        model_type="roberta",
        task="embedding",
        config=ROBERTA,
        pooling=SentencePooling("mean", max_seq_length=52, normalize=True),
    ),
}

TINY_MODELS = DECODERS | ENCODERS
