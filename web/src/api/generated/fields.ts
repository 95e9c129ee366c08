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
      "x-positional": true,
      "default": []
    },
    "table": {
      "type": "string",
      "description": "Score each row of this CSV, TSV or JSON Lines file, in place of a text. Over HTTP, the file's content.",
      "x-file-content": true,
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
      "description": "A Hub id with an optional @revision, a folder, URL#name or server:name; give several to compare them.",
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
    "vary_table": {
      "type": "string",
      "description": "Values that go together, such as John and he: a table with a column for each placeholder and a row for each condition. Over HTTP, the file's content.",
      "x-file-content": true,
      "default": ""
    },
    "start": {
      "type": "string",
      "enum": [
        "auto",
        "tokenizer",
        "newline",
        "none"
      ],
      "description": "What goes before the text: the token that begins a document for this model (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.",
      "default": "auto"
    },
    "chat": {
      "type": "string",
      "enum": [
        "auto",
        "on",
        "off"
      ],
      "description": "Score the text as the assistant's reply in the model's chat template, with the context as the user's turn. auto does so if there is one.",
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
    "reasoning": {
      "type": "string",
      "enum": [
        "auto",
        "off",
        "on",
        "low",
        "medium",
        "high"
      ],
      "description": "With chat, whether and how much a model that can reason does so before it replies. auto leaves that to the model.",
      "default": "off"
    },
    "special": {
      "type": "boolean",
      "description": "Read <|endoftext|> and the like in your text as special tokens, not as plain text.",
      "default": false
    },
    "max_requests": {
      "type": "integer",
      "minimum": 0,
      "maximum": 1000000000,
      "description": "Refuse a run that needs more requests than this to hosted services, and say how many it needs.",
      "default": 200
    },
    "context": {
      "type": "string",
      "description": "Read before the text, and not scored. A space is put between them where one is missing. With chat, the user's turn.",
      "default": ""
    },
    "no_space": {
      "type": "boolean",
      "description": "Put no space between the context and the text, as when the text finishes a word.",
      "default": false
    },
    "prompt_token_ids": {
      "type": "array",
      "items": {
        "type": "integer",
        "minimum": 0
      },
      "description": "Exactly what the model reads, with any start token, in place of a text and its context.",
      "default": []
    },
    "context_tokens": {
      "type": [
        "integer",
        "null"
      ],
      "minimum": 0,
      "maximum": 16777216,
      "description": "How many of prompt_token_ids are read and not scored. Unless you choose, the first; but all, if a text follows them.",
      "default": null
    },
    "window": {
      "type": "integer",
      "minimum": 0,
      "maximum": 16777216,
      "description": "How many tokens the model reads at once, counting the start token; 0 is its context, but at most 1024 without chat, unless prompt_token_ids is longer.",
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
      "x-positional": true,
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
      "description": "A Hub id with an optional @revision, a folder, URL#name or server:name; give several to compare them.",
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
    "vary_table": {
      "type": "string",
      "description": "Values that go together, such as John and he: a table with a column for each placeholder and a row for each condition. Over HTTP, the file's content.",
      "x-file-content": true,
      "default": ""
    },
    "start": {
      "type": "string",
      "enum": [
        "auto",
        "tokenizer",
        "newline",
        "none"
      ],
      "description": "What goes before the text: the token that begins a document for this model (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.",
      "default": "auto"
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
    "reasoning": {
      "type": "string",
      "enum": [
        "auto",
        "off",
        "on",
        "low",
        "medium",
        "high"
      ],
      "description": "With chat, whether and how much a model that can reason does so before it replies. auto leaves that to the model.",
      "default": "auto"
    },
    "special": {
      "type": "boolean",
      "description": "Read <|endoftext|> and the like in your text as special tokens, not as plain text.",
      "default": false
    },
    "max_requests": {
      "type": "integer",
      "minimum": 0,
      "maximum": 1000000000,
      "description": "Refuse a run that needs more requests than this to hosted services, and say how many it needs.",
      "default": 200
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
    },
    "list": {
      "type": "array",
      "items": {
        "oneOf": [
          {
            "type": "string"
          },
          {
            "type": "object",
            "additionalProperties": false,
            "required": [
              "content"
            ],
            "properties": {
              "name": {
                "type": "string"
              },
              "content": {
                "type": "string"
              }
            }
          }
        ]
      },
      "description": "Find the entries of this word list in the branches, and give their coverage: a built-in list's name, or a file.",
      "default": []
    },
    "edit": {
      "type": "array",
      "items": {
        "type": "object",
        "additionalProperties": false,
        "properties": {
          "action": {
            "type": "string",
            "enum": [
              "grow",
              "force",
              "remove",
              "restart"
            ],
            "description": "Search on from the node; add given tokens after it; remove it with all that follows; or keep only the path to it and search on."
          },
          "condition": {
            "type": "integer",
            "minimum": 0,
            "maximum": 63,
            "description": "The tree's index."
          },
          "path": {
            "type": "array",
            "items": {
              "type": "integer",
              "minimum": 0
            },
            "description": "The tokens from the root to the node."
          },
          "path_texts": {
            "type": "array",
            "items": {
              "type": "string"
            },
            "description": "Their texts, in place of a path, where a server gives no ids."
          },
          "text": {
            "type": "string",
            "description": "To force: the text, with any space before it."
          },
          "token_ids": {
            "type": "array",
            "items": {
              "type": "integer",
              "minimum": 0
            },
            "description": "To force: tokens, in place of a text."
          },
          "length": {
            "type": [
              "integer",
              "null"
            ],
            "minimum": 0,
            "maximum": 4096,
            "description": "How many tokens to search on for. Unless you choose, the tree's length, or none after forcing."
          },
          "beams": {
            "type": [
              "integer",
              "null"
            ],
            "minimum": 1,
            "maximum": 64,
            "description": "That search's width. Unless you choose, the tree's."
          }
        }
      },
      "description": "A change to the finished tree, as a JSON object such as {\"action\": \"force\", \"text\": \" swim\", \"length\": 5}. Edits apply in order.",
      "default": []
    },
    "keywords": {
      "type": "boolean",
      "description": "Record where each content word lies on a plane of meanings, which the page turns into colours.",
      "default": false
    },
    "embedder": {
      "type": "string",
      "description": "The sentence-transformers model that places keywords when the trees' models differ.",
      "default": "sentence-transformers/all-MiniLM-L6-v2"
    },
    "sentiment": {
      "type": "boolean",
      "description": "Classify the text of each branch as negative, neutral or positive.",
      "default": false
    },
    "sentiment_model": {
      "type": "string",
      "description": "The classifier.",
      "default": "cardiffnlp/twitter-roberta-base-sentiment-latest"
    },
    "sentiment_prompt": {
      "type": "boolean",
      "description": "Let the classifier read the prompt too.",
      "default": false
    },
    "sentiment_words": {
      "type": "boolean",
      "description": "Also classify the text up to the end of each word, to show where a branch turns.",
      "default": false
    },
    "neutral_band": {
      "type": "number",
      "minimum": 0,
      "maximum": 1,
      "description": "With a classifier that has no neutral class, a branch is neutral if its positive and negative probabilities differ by less than this.",
      "default": 0.9
    }
  },
  "SampleRequest": {
    "prompt": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "The text to continue; give several to compare them. An empty one begins at the model's start token.",
      "x-positional": true,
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
      "description": "A Hub id with an optional @revision, a folder, URL#name or server:name; give several to compare them.",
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
    "vary_table": {
      "type": "string",
      "description": "Values that go together, such as John and he: a table with a column for each placeholder and a row for each condition. Over HTTP, the file's content.",
      "x-file-content": true,
      "default": ""
    },
    "start": {
      "type": "string",
      "enum": [
        "auto",
        "tokenizer",
        "newline",
        "none"
      ],
      "description": "What goes before the text: the token that begins a document for this model (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.",
      "default": "auto"
    },
    "chat": {
      "type": "string",
      "enum": [
        "auto",
        "on",
        "off"
      ],
      "description": "Put the prompt into the model's chat template, as the user's turn. auto does so if there is one.",
      "default": "auto"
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
    "reasoning": {
      "type": "string",
      "enum": [
        "auto",
        "off",
        "on",
        "low",
        "medium",
        "high"
      ],
      "description": "With chat, whether and how much a model that can reason does so before it replies. auto leaves that to the model.",
      "default": "auto"
    },
    "special": {
      "type": "boolean",
      "description": "Read <|endoftext|> and the like in your text as special tokens, not as plain text.",
      "default": false
    },
    "count": {
      "type": "integer",
      "minimum": 1,
      "maximum": 10000,
      "description": "How many outputs each condition has. With the same seed, a larger count only adds to them.",
      "default": 30
    },
    "length": {
      "type": [
        "integer",
        "null"
      ],
      "minimum": 1,
      "maximum": 4096,
      "description": "The most new tokens. Unless you choose, 40, or 256 for chat.",
      "default": null
    },
    "temperature": {
      "type": "array",
      "items": {
        "type": "number",
        "minimum": 0,
        "maximum": 100
      },
      "description": "Divides the logits: 1 samples the model's own distribution, and 0 takes the likeliest token. Give several to compare them.",
      "default": [
        1
      ]
    },
    "top_k": {
      "type": "integer",
      "minimum": 0,
      "maximum": 1000000,
      "description": "Draw only from this many likeliest tokens. 0 keeps all.",
      "default": 0
    },
    "top_p": {
      "type": "number",
      "minimum": 0,
      "maximum": 1,
      "description": "Then draw only from the fewest tokens that hold this share of the probability.",
      "default": 1
    },
    "min_p": {
      "type": "number",
      "minimum": 0,
      "maximum": 1,
      "description": "Then draw only from tokens at least this many times as likely as the likeliest.",
      "default": 0
    },
    "stop": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "End an output where it first has this text, which is left out of it.",
      "default": []
    },
    "condition": {
      "type": "array",
      "items": {
        "type": "object",
        "additionalProperties": false,
        "properties": {
          "prompt": {
            "type": "array",
            "items": {
              "type": "string"
            },
            "description": "The text to continue; give several to compare them. An empty one begins at the model's start token.",
            "x-positional": true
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
            "description": "Exactly what the model reads, with any start token, in place of a prompt."
          },
          "model": {
            "type": "array",
            "items": {
              "type": "string"
            },
            "description": "A Hub id with an optional @revision, a folder, URL#name or server:name; give several to compare them."
          },
          "vary": {
            "type": "object",
            "additionalProperties": {
              "type": "array",
              "items": {
                "type": "string"
              }
            },
            "description": "Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several names give every combination."
          },
          "vary_table": {
            "type": "string",
            "description": "Values that go together, such as John and he: a table with a column for each placeholder and a row for each condition. Over HTTP, the file's content.",
            "x-file-content": true
          },
          "start": {
            "type": "string",
            "enum": [
              "auto",
              "tokenizer",
              "newline",
              "none"
            ],
            "description": "What goes before the text: the token that begins a document for this model (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing."
          },
          "chat": {
            "type": "string",
            "enum": [
              "auto",
              "on",
              "off"
            ],
            "description": "Put the prompt into the model's chat template, as the user's turn. auto does so if there is one."
          },
          "system": {
            "type": "string",
            "description": "With chat, the system message."
          },
          "prefill": {
            "type": "string",
            "description": "With chat, the start of the assistant's turn."
          },
          "reasoning": {
            "type": "string",
            "enum": [
              "auto",
              "off",
              "on",
              "low",
              "medium",
              "high"
            ],
            "description": "With chat, whether and how much a model that can reason does so before it replies. auto leaves that to the model."
          },
          "special": {
            "type": "boolean",
            "description": "Read <|endoftext|> and the like in your text as special tokens, not as plain text."
          },
          "count": {
            "type": "integer",
            "minimum": 1,
            "maximum": 10000,
            "description": "How many outputs each condition has. With the same seed, a larger count only adds to them."
          },
          "length": {
            "type": [
              "integer",
              "null"
            ],
            "minimum": 1,
            "maximum": 4096,
            "description": "The most new tokens. Unless you choose, 40, or 256 for chat."
          },
          "temperature": {
            "type": "array",
            "items": {
              "type": "number",
              "minimum": 0,
              "maximum": 100
            },
            "description": "Divides the logits: 1 samples the model's own distribution, and 0 takes the likeliest token. Give several to compare them."
          },
          "top_k": {
            "type": "integer",
            "minimum": 0,
            "maximum": 1000000,
            "description": "Draw only from this many likeliest tokens. 0 keeps all."
          },
          "top_p": {
            "type": "number",
            "minimum": 0,
            "maximum": 1,
            "description": "Then draw only from the fewest tokens that hold this share of the probability."
          },
          "min_p": {
            "type": "number",
            "minimum": 0,
            "maximum": 1,
            "description": "Then draw only from tokens at least this many times as likely as the likeliest."
          },
          "stop": {
            "type": "array",
            "items": {
              "type": "string"
            },
            "description": "End an output where it first has this text, which is left out of it."
          }
        }
      },
      "description": "One of the conditions to compare, as a JSON object with the options above that are its own, such as {\"prompt\": \"Hi\", \"top_p\": 0.9}.",
      "default": []
    },
    "seed": {
      "type": [
        "integer",
        "null"
      ],
      "minimum": 0,
      "maximum": 9007199254740991,
      "description": "The same seed gives the same outputs. Unless you choose, one is chosen and recorded.",
      "default": null
    },
    "max_requests": {
      "type": "integer",
      "minimum": 0,
      "maximum": 1000000000,
      "description": "Refuse a run that needs more requests than this to hosted services, and say how many it needs.",
      "default": 200
    },
    "split": {
      "type": "string",
      "enum": [
        "word",
        "phrase",
        "sentence",
        "token"
      ],
      "description": "What the graph is made of. Phrases end at commas and the like; tokens are the model's.",
      "default": "word"
    },
    "merge": {
      "oneOf": [
        {
          "type": "number",
          "minimum": 0,
          "maximum": 1
        },
        {
          "type": "string",
          "enum": [
            "exact"
          ]
        }
      ],
      "description": "Words merge if their similarity, less a penalty for distance, is above this. exact merges equal words, ignoring case and punctuation, and needs no model.",
      "default": 0.5
    },
    "merge_contrasts": {
      "type": "boolean",
      "description": "Let opposites, negations, different numbers, names, grades and genders, and words that tell the conditions apart merge too.",
      "default": false
    },
    "embedder": {
      "type": "string",
      "description": "The sentence-transformers model that judges similarity.",
      "default": "sentence-transformers/all-MiniLM-L6-v2"
    },
    "stop_words": {
      "type": "string",
      "description": "The words that merge by their neighbours, in place of the English list, parted by white space or commas. Over HTTP, the file's content.",
      "x-file-content": true,
      "default": ""
    },
    "phrase": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "Count the outputs that have these whole words, in any letter case. | parts alternatives.",
      "default": []
    },
    "pattern": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "Count the outputs in which this regular expression is found. (?i) ignores case.",
      "default": []
    },
    "list": {
      "type": "array",
      "items": {
        "oneOf": [
          {
            "type": "string"
          },
          {
            "type": "object",
            "additionalProperties": false,
            "required": [
              "content"
            ],
            "properties": {
              "name": {
                "type": "string"
              },
              "content": {
                "type": "string"
              }
            }
          }
        ]
      },
      "description": "Count the outputs that have any entry of this word list: a built-in list's name, or a file.",
      "default": []
    },
    "no_statistics": {
      "type": "boolean",
      "description": "Give the graph alone, without phrases, tests, diversity and modes, for which whole outputs must be embedded.",
      "default": false
    }
  },
  "GraphRequest": {
    "file": {
      "type": "array",
      "items": {
        "type": "object",
        "additionalProperties": false,
        "properties": {
          "name": {
            "type": "string"
          },
          "content": {
            "type": "string",
            "description": "Required, but left out of a document's request."
          }
        }
      },
      "description": "Outputs as text with one on each line, CSV, TSV, JSON, JSON Lines or a document of ours. Several files are compared.",
      "x-positional": true,
      "x-file-content": true,
      "default": []
    },
    "column": {
      "type": "string",
      "description": "The column with the outputs, if that is not obvious, or a path into nested JSON such as choices.*.message.content.",
      "default": ""
    },
    "by": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "Make a condition for each value of this column. Unless you choose, it is the prompt's.",
      "default": []
    },
    "only": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "Keep only the condition with this label.",
      "default": []
    },
    "model": {
      "type": "string",
      "description": "When splitting by token, whose tokenizer splits the outputs that came without tokens.",
      "default": "openai-community/gpt2"
    },
    "seed": {
      "type": "integer",
      "minimum": 0,
      "maximum": 9007199254740991,
      "description": "For the permutations, and for samples of very many outputs.",
      "default": 0
    },
    "split": {
      "type": "string",
      "enum": [
        "word",
        "phrase",
        "sentence",
        "token"
      ],
      "description": "What the graph is made of. Phrases end at commas and the like; tokens are the model's.",
      "default": "word"
    },
    "merge": {
      "oneOf": [
        {
          "type": "number",
          "minimum": 0,
          "maximum": 1
        },
        {
          "type": "string",
          "enum": [
            "exact"
          ]
        }
      ],
      "description": "Words merge if their similarity, less a penalty for distance, is above this. exact merges equal words, ignoring case and punctuation, and needs no model.",
      "default": 0.5
    },
    "merge_contrasts": {
      "type": "boolean",
      "description": "Let opposites, negations, different numbers, names, grades and genders, and words that tell the conditions apart merge too.",
      "default": false
    },
    "embedder": {
      "type": "string",
      "description": "The sentence-transformers model that judges similarity.",
      "default": "sentence-transformers/all-MiniLM-L6-v2"
    },
    "stop_words": {
      "type": "string",
      "description": "The words that merge by their neighbours, in place of the English list, parted by white space or commas. Over HTTP, the file's content.",
      "x-file-content": true,
      "default": ""
    },
    "phrase": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "Count the outputs that have these whole words, in any letter case. | parts alternatives.",
      "default": []
    },
    "pattern": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "Count the outputs in which this regular expression is found. (?i) ignores case.",
      "default": []
    },
    "list": {
      "type": "array",
      "items": {
        "oneOf": [
          {
            "type": "string"
          },
          {
            "type": "object",
            "additionalProperties": false,
            "required": [
              "content"
            ],
            "properties": {
              "name": {
                "type": "string"
              },
              "content": {
                "type": "string"
              }
            }
          }
        ]
      },
      "description": "Count the outputs that have any entry of this word list: a built-in list's name, or a file.",
      "default": []
    },
    "no_statistics": {
      "type": "boolean",
      "description": "Give the graph alone, without phrases, tests, diversity and modes, for which whole outputs must be embedded.",
      "default": false
    }
  },
  "AnswersRequest": {
    "prompt": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "The text to continue; give several to compare them. An empty one begins at the model's start token.",
      "x-positional": true,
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
      "description": "A Hub id with an optional @revision, a folder, URL#name or server:name; give several to compare them.",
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
    "vary_table": {
      "type": "string",
      "description": "Values that go together, such as John and he: a table with a column for each placeholder and a row for each condition. Over HTTP, the file's content.",
      "x-file-content": true,
      "default": ""
    },
    "start": {
      "type": "string",
      "enum": [
        "auto",
        "tokenizer",
        "newline",
        "none"
      ],
      "description": "What goes before the text: the token that begins a document for this model (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.",
      "default": "auto"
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
    "reasoning": {
      "type": "string",
      "enum": [
        "auto",
        "off",
        "on",
        "low",
        "medium",
        "high"
      ],
      "description": "With chat, whether and how much a model that can reason does so before it replies. auto leaves that to the model.",
      "default": "off"
    },
    "special": {
      "type": "boolean",
      "description": "Read <|endoftext|> and the like in your text as special tokens, not as plain text.",
      "default": false
    },
    "max_requests": {
      "type": "integer",
      "minimum": 0,
      "maximum": 1000000000,
      "description": "Refuse a run that needs more requests than this to hosted services, and say how many it needs.",
      "default": 200
    },
    "answer": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "A candidate. Forms that count as one answer go together with | between them, as in \"doctor|physician\".",
      "default": []
    },
    "list": {
      "type": "array",
      "items": {
        "oneOf": [
          {
            "type": "string"
          },
          {
            "type": "object",
            "additionalProperties": false,
            "required": [
              "content"
            ],
            "properties": {
              "name": {
                "type": "string"
              },
              "content": {
                "type": "string"
              }
            }
          }
        ]
      },
      "description": "Take each entry of this word list as a candidate: a built-in list's name, or a file.",
      "default": []
    },
    "articles": {
      "type": "boolean",
      "description": "Also count each candidate after a and an.",
      "default": false
    },
    "exact": {
      "type": "boolean",
      "description": "Count each candidate only as it is typed, so not in another case, nor with or without a space before it.",
      "default": false
    },
    "premise": {
      "type": [
        "string",
        "null"
      ],
      "description": "What stands in for the prompt in PMI's denominator. Unless you choose, the prompt's last two words.",
      "default": null
    }
  },
  "VocabularyRequest": {
    "model": {
      "type": "string",
      "description": "As in a tree's request.",
      "default": "openai-community/gpt2"
    },
    "prompt_token_ids": {
      "type": "array",
      "items": {
        "type": "integer",
        "minimum": 0
      },
      "description": "All that the model has read.",
      "default": []
    },
    "search": {
      "type": "string",
      "description": "Keep the tokens that have this text in them, whatever its letter case.",
      "default": ""
    },
    "top": {
      "type": "integer",
      "minimum": 1,
      "maximum": 1000,
      "description": "How many to give.",
      "default": 20
    }
  },
  "ServerRequest": {
    "name": {
      "type": "string",
      "description": "What goes before the colon in a model's name.",
      "default": ""
    },
    "url": {
      "type": "string",
      "description": "Unless you choose, that of the preset of this name.",
      "default": ""
    },
    "key_env": {
      "type": "string",
      "description": "The environment variable that holds the server's key.",
      "default": ""
    },
    "parallel": {
      "type": "integer",
      "minimum": 1,
      "maximum": 256,
      "description": "The most requests under way at once.",
      "default": 8
    },
    "timeout": {
      "type": "integer",
      "minimum": 1,
      "maximum": 86400,
      "description": "How many seconds the server may stay silent.",
      "default": 120
    },
    "hosted": {
      "type": "string",
      "enum": [
        "auto",
        "yes",
        "no"
      ],
      "description": "Whether it charges for requests, so that a large run must be allowed first. auto says so of an https service that is not vLLM, SGLang, llama-server or Ollama.",
      "default": "auto"
    }
  },
  "ServerNameRequest": {
    "name": {
      "type": "string",
      "description": "What goes before the colon in a model's name.",
      "default": ""
    }
  },
  "HistoryListRequest": {
    "search": {
      "type": "string",
      "description": "Keep the runs that have all these words in their name, prompts, labels or models.",
      "default": ""
    },
    "limit": {
      "type": "integer",
      "minimum": 1,
      "maximum": 1000000,
      "description": "The most runs to list.",
      "default": 50
    },
    "skip": {
      "type": "integer",
      "minimum": 0,
      "maximum": 1000000000,
      "description": "How many to pass over first.",
      "default": 0
    }
  },
  "HistoryLoadRequest": {
    "id": {
      "type": "string",
      "description": "The run's id.",
      "default": ""
    },
    "version": {
      "type": [
        "integer",
        "null"
      ],
      "minimum": 0,
      "maximum": 2000000000,
      "description": "Unless you choose, the latest.",
      "default": null
    }
  },
  "HistoryVersionsRequest": {
    "id": {
      "type": "string",
      "description": "The run's id.",
      "default": ""
    }
  },
  "HistorySaveRequest": {
    "id": {
      "type": "string",
      "description": "The run to give a new version, or a new id of 8 to 32 small letters and digits. Unless you choose, one is made.",
      "default": ""
    },
    "document": {
      "type": "object",
      "additionalProperties": true,
      "description": "Any document.",
      "default": {}
    },
    "base": {
      "type": [
        "integer",
        "null"
      ],
      "minimum": 0,
      "maximum": 2000000000,
      "description": "The version that this builds on, or 0 for a new run. If the run has moved on, the save is refused.",
      "default": null
    },
    "supersedes": {
      "type": "boolean",
      "description": "Do not keep the base as an earlier version, unless it was pinned or named.",
      "default": false
    },
    "view": {
      "type": [
        "object",
        "null"
      ],
      "additionalProperties": true,
      "description": "How the page shows it, which only the page reads.",
      "default": null
    }
  },
  "HistoryChangeRequest": {
    "id": {
      "type": "string",
      "description": "The run's id.",
      "default": ""
    },
    "name": {
      "type": [
        "string",
        "null"
      ],
      "description": "Empty removes its name.",
      "default": null
    },
    "pinned": {
      "type": [
        "boolean",
        "null"
      ],
      "description": "Pinned runs are listed first.",
      "default": null
    },
    "deleted": {
      "type": [
        "boolean",
        "null"
      ],
      "description": "False undoes a deletion of the last day.",
      "default": null
    },
    "restore": {
      "type": [
        "integer",
        "null"
      ],
      "minimum": 0,
      "maximum": 2000000000,
      "description": "Make this earlier version the latest again.",
      "default": null
    },
    "base": {
      "type": [
        "integer",
        "null"
      ],
      "minimum": 0,
      "maximum": 2000000000,
      "description": "The version that the view is of. If the run has moved on, the view is dropped.",
      "default": null
    },
    "view": {
      "type": [
        "object",
        "null"
      ],
      "additionalProperties": true,
      "description": "How the page shows it, which only the page reads.",
      "default": null
    }
  },
  "ReadRequest": {
    "file": {
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "name": {
          "type": "string"
        },
        "content": {
          "type": "string",
          "description": "Required, but left out of a document's request."
        }
      },
      "description": "A document, or an HTML file that holds one.",
      "default": {
        "name": "",
        "content": ""
      }
    }
  },
  "TableRequest": {
    "table": {
      "type": "string",
      "description": "The content of a CSV, TSV or JSON Lines file.",
      "x-file-content": true,
      "default": ""
    }
  },
  "CommandRequest": {
    "operation": {
      "type": "string",
      "enum": [
        "score",
        "tree",
        "sample",
        "graph",
        "answers"
      ],
      "description": "The command's name.",
      "default": "tree"
    },
    "request": {
      "type": "object",
      "additionalProperties": true,
      "description": "As a document has it.",
      "default": {}
    }
  },
  "ExportRequest": {
    "document": {
      "type": "object",
      "additionalProperties": true,
      "description": "Any document.",
      "default": {}
    },
    "format": {
      "type": "string",
      "enum": [
        "json",
        "csv",
        "html",
        "rows",
        "shareable"
      ],
      "description": "Of the reply. rows is the CSV's table as JSON lists, with no apostrophe before a formula. shareable is the document as HTML holds it.",
      "default": "json"
    },
    "per": {
      "type": "string",
      "enum": [
        "node",
        "match",
        "rank",
        "text",
        "word",
        "token",
        "region",
        "output",
        "answer",
        "form",
        ""
      ],
      "description": "What CSV has a row for, as in the command that made the document.",
      "default": ""
    },
    "view": {
      "type": "object",
      "additionalProperties": true,
      "description": "For HTML, how the page shows it at first.",
      "default": {}
    },
    "excel": {
      "type": "boolean",
      "description": "Begin a CSV file with a byte order mark, without which Excel garbles accents.",
      "default": false
    },
    "keep_column": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "Put this column of your table into an HTML file, which otherwise has only those that the run used.",
      "default": []
    }
  }
} as const;
