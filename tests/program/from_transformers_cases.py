"""Run by a Python that has PyTorch. Prints, as JSON, what `from_transformers` gives beside what it should."""

import gc
import json
import sys
import threading
import warnings
import weakref

import torch
import transformers

import otherwords

TINY, GPT2 = sys.argv[1:]
PROMPT = "The ferry leaves"


def results(model):
    forced = {"action": "force", "text": " at noon", "length": 2}
    sampling = {
        "count": 3,
        "length": 4,
        "seed": 1,
        "merge": "exact",
        "temperature": [0, 0.8],
        "top_k": 40,
        "top_p": 0.9,
    }
    return {
        "tree": otherwords.tree([PROMPT, "We"], model=model, length=5, edit=forced).conditions,
        "score": otherwords.score("Tea 🫖 is hot <|endoftext|>.", model=model).conditions,
        "sample": otherwords.sample(PROMPT, model=model, min_p=0.02, **sampling).conditions,
        "answers": otherwords.answers(PROMPT, model=model, answer=["soon", "at noon"]).conditions,
    }


def logprobs_by_transformers(model, ids):
    with torch.no_grad():
        rows = model.eval()(torch.tensor([ids])).logits[0, :-1].log_softmax(-1)
    return rows[range(len(ids) - 1), ids[1:]].tolist()


def foreign_case(config, tokenizer):
    """The model is left in training mode, with dropout, as one that is being tuned is."""
    torch.manual_seed(1)
    model = transformers.AutoModelForCausalLM.from_config(config)
    for weight in model.parameters():
        torch.nn.init.normal_(weight, std=0.3)
    with otherwords.from_transformers(model, tokenizer) as served:
        case = results(served) | {"still_training": model.training}
        texts = {
            "tree": case["tree"][1]["prompt_token_ids"] + case["tree"][1]["beams"][0]["token_ids"],
            "score": case["score"][0]["prompt_token_ids"],
            "sample": case["sample"][1]["prompt_token_ids"] + case["sample"][1]["outputs"][0]["token_ids"],
            "answers": case["answers"][0]["prompt_token_ids"]
            + case["answers"][0]["answers"][0]["forms"][0]["token_ids"],
        }
        case["expected"] = {view: logprobs_by_transformers(model, ids) for view, ids in texts.items()}
        request = {"model": served, "temperature": 0, "count": 1, "length": 1, "seed": 1, "merge": "exact"}
        case["before_training"] = otherwords.sample(PROMPT, **request).conditions[0]["outputs"][0]["logprob"]
        model.get_output_embeddings().weight.data *= 2
        case["after_training"] = otherwords.sample(PROMPT, **request).conditions[0]["outputs"][0]["logprob"]
    return case


def model_is_freed(tokenizer, end):
    model = transformers.AutoModelForCausalLM.from_pretrained(TINY)
    handles = [otherwords.from_transformers(model, tokenizer)]
    otherwords.tree(PROMPT, model=handles[0], length=1)
    watched = weakref.ref(model)
    del model
    end(handles)
    gc.collect()
    return watched() is None


def drop_and_wait(handles):
    (thread,) = [thread for thread in threading.enumerate() if thread.name == "otherwords"]
    handles.clear()
    thread.join(30)


def leave_a_run_unfinished(tokenizer):
    """So that Python ends while the model is computing."""
    model = transformers.AutoModelForCausalLM.from_pretrained(TINY)
    served = otherwords.from_transformers(model, tokenizer)
    began = threading.Event()

    def compute_at_length(*_):
        began.set()
        for _ in range(300):
            torch.ones(400, 400) @ torch.ones(400, 400)

    model.register_forward_pre_hook(compute_at_length)
    threading.Thread(target=otherwords.tree, args=(PROMPT,), kwargs={"model": served}, daemon=True).start()
    assert began.wait(30)


def main():
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    tiny_tokenizer = transformers.AutoTokenizer.from_pretrained(TINY)
    shared = {
        "vocab_size": 301,
        "hidden_size": 16,
        "num_hidden_layers": 2,
        "bos_token_id": 300,
        "eos_token_id": 300,
    }
    opt = transformers.OPTConfig(
        ffn_dim=32, num_attention_heads=2, word_embed_proj_dim=16, dropout=0.5, **shared
    )
    cases = {
        "opt": foreign_case(opt, tiny_tokenizer),
        "mamba": foreign_case(transformers.MambaConfig(**shared), tiny_tokenizer),
    }
    model = transformers.AutoModelForCausalLM.from_pretrained(GPT2, local_files_only=True)
    with otherwords.from_transformers(
        model, transformers.AutoTokenizer.from_pretrained(GPT2, local_files_only=True)
    ) as served:
        cases["gpt2"] = {"engine": results(GPT2), "served": results(served)}
    cases["freed"] = {
        "closed": model_is_freed(tiny_tokenizer, lambda handles: handles[0].close()),
        "dropped": model_is_freed(tiny_tokenizer, drop_and_wait),
    }
    print(json.dumps(cases), flush=True)
    leave_a_run_unfinished(tiny_tokenizer)


main()
