// Generated from docs/openapi.json by `npm run generate`. Do not edit.

export const fields = {
  "StopRequest": {
    "job": {
      "type": "string",
      "description": "From the run's `queued` event."
    }
  },
  "ScoreRequest": {
    "text": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "The text to score; give several to compare them.",
      "default": []
    },
    "table": {
      "type": "string",
      "description": "Score each row of this CSV, TSV or JSON Lines file, in place of a text. Over HTTP, the file's content.",
      "default": ""
    },
    "column": {
      "type": "string",
      "description": "The table's column of texts, if that is not obvious.",
      "default": ""
    },
    "context_column": {
      "type": "string",
      "description": "The column that is read before each text.",
      "default": ""
    },
    "region_column": {
      "type": "string",
      "description": "The column with each text's critical words.",
      "default": ""
    },
    "model": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "A Hub id, with an optional @revision, or a folder; give several to compare them.",
      "default": [
        "openai-community/gpt2"
      ]
    },
    "vary": {
      "type": "object",
      "additionalProperties": {
        "type": "array",
        "items": {
          "type": "string"
        }
      },
      "description": "Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several names give every combination.",
      "default": {}
    },
    "start": {
      "type": "string",
      "enum": [
        "auto",
        "tokenizer",
        "newline",
        "none"
      ],
      "description": "What goes before the text: the model's BOS token, else its EOS (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.",
      "default": "auto"
    },
    "special": {
      "type": "boolean",
      "description": "Read <|endoftext|> and the like in your text as special tokens, not as plain text.",
      "default": false
    },
    "context": {
      "type": "string",
      "description": "Read directly before the text, and not scored. No space is put between them.",
      "default": ""
    },
    "window": {
      "type": "integer",
      "minimum": 0,
      "maximum": 16777216,
      "description": "How many tokens the model reads at once, counting the start token; 0 is its context, but at most 1024.",
      "default": 0
    },
    "stride": {
      "type": "integer",
      "minimum": 0,
      "maximum": 16777216,
      "description": "How many tokens the window moves at a time; 0 is half the window.",
      "default": 0
    },
    "pll": {
      "type": "string",
      "enum": [
        "word",
        "token"
      ],
      "description": "With a masked model, hide each token and the later pieces of its word, or only the token.",
      "default": "word"
    },
    "neighbours": {
      "type": "integer",
      "minimum": 0,
      "maximum": 16,
      "description": "With a masked model, how many sentences on each side are read with the one that is scored.",
      "default": 0
    },
    "words": {
      "type": "string",
      "enum": [
        "unicode",
        "whitespace"
      ],
      "description": "Words are Unicode's, without punctuation, or whatever lies between spaces, as in reading-time data.",
      "default": "unicode"
    },
    "top": {
      "type": "integer",
      "minimum": 0,
      "maximum": 100,
      "description": "How many alternatives to record for each token.",
      "default": 5
    },
    "measure": {
      "type": "string",
      "enum": [
        "unexpectedness",
        "surprisal",
        "entropy",
        "rank",
        "bands"
      ],
      "description": "What flags a token, in the picture and for suggestions. The document always has every measure.",
      "default": "unexpectedness"
    },
    "threshold": {
      "type": "number",
      "minimum": 0,
      "maximum": 1000000,
      "description": "A token is flagged above this. 0 is 2 for unexpectedness, 10 bits of surprisal, 6 of entropy, or rank 200; the bands are fixed.",
      "default": 0
    },
    "suggest": {
      "type": "boolean",
      "description": "For each flagged word, look for edits that make its sentence likelier.",
      "default": false
    },
    "suggest_at": {
      "type": "array",
      "items": {
        "type": "integer",
        "minimum": 0,
        "maximum": 10000000
      },
      "description": "Do so for the word at this offset, in code points, flagged or not.",
      "default": []
    },
    "omit_before": {
      "type": "integer",
      "minimum": 0,
      "maximum": 10000000,
      "description": "For editors: leave tokens and words that end at or before this offset out of the JSON.",
      "default": 0
    }
  },
  "TreeRequest": {
    "prompt": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "The text to continue; give several to compare them. An empty one begins at the model's start token.",
      "default": []
    },
    "prompt_token_ids": {
      "type": "array",
      "items": {
        "type": "array",
        "items": {
          "type": "integer",
          "minimum": 0
        }
      },
      "description": "Exactly what the model reads, with any start token, in place of a prompt.",
      "default": []
    },
    "model": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "A Hub id, with an optional @revision, or a folder; give several to compare them.",
      "default": [
        "openai-community/gpt2"
      ]
    },
    "vary": {
      "type": "object",
      "additionalProperties": {
        "type": "array",
        "items": {
          "type": "string"
        }
      },
      "description": "Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several names give every combination.",
      "default": {}
    },
    "start": {
      "type": "string",
      "enum": [
        "auto",
        "tokenizer",
        "newline",
        "none"
      ],
      "description": "What goes before the text: the model's BOS token, else its EOS (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.",
      "default": "tokenizer"
    },
    "chat": {
      "type": "string",
      "enum": [
        "auto",
        "on",
        "off"
      ],
      "description": "Put the prompt into the model's chat template, as the user's turn. auto does so if there is one.",
      "default": "off"
    },
    "system": {
      "type": "string",
      "description": "With chat, the system message.",
      "default": ""
    },
    "prefill": {
      "type": "string",
      "description": "With chat, the start of the assistant's turn.",
      "default": ""
    },
    "special": {
      "type": "boolean",
      "description": "Read <|endoftext|> and the like in your text as special tokens, not as plain text.",
      "default": false
    },
    "beams": {
      "type": "integer",
      "minimum": 1,
      "maximum": 64,
      "description": "How many hypotheses the search keeps at each step. One is greedy search.",
      "default": 3
    },
    "length": {
      "type": "array",
      "items": {
        "type": "integer",
        "minimum": 1,
        "maximum": 4096
      },
      "description": "The most new tokens; give several to compare them.",
      "default": [
        20
      ]
    },
    "length_penalty": {
      "type": "number",
      "minimum": -10,
      "maximum": 10,
      "description": "A finished beam scores its log-probability over its new tokens to this power. 0 is neutral, and more favours longer beams.",
      "default": 1
    },
    "early_stopping": {
      "type": "string",
      "enum": [
        "false",
        "true",
        "never"
      ],
      "description": "Once enough beams have finished, the search ends: when a better one is unlikely (false), at once (true), or when a better one is impossible (never).",
      "default": "false"
    },
    "no_repeat_ngram": {
      "type": "integer",
      "minimum": 0,
      "maximum": 4096,
      "description": "Forbid any run of this many tokens to occur twice, counting the prompt. 0 allows repeats.",
      "default": 0
    },
    "top": {
      "type": "integer",
      "minimum": 0,
      "maximum": 100,
      "description": "How many alternatives to record for each token.",
      "default": 10
    }
  }
} as const;
