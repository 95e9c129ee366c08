// Generated from docs/openapi.json by `npm run generate`. Do not edit.

export const fields = {
  "TreeRequest": {
    "prompt": {
      "type": "array",
      "items": {
        "type": "string"
      },
      "description": "x"
    },
    "model": {
      "type": "array",
      "default": [
        "openai-community/gpt2"
      ],
      "description": "Help text for this field, about one sentence long.",
      "items": {
        "type": "string"
      }
    },
    "vary": {
      "type": "object",
      "default": {},
      "description": "Help text for this field, about one sentence long.",
      "additionalProperties": {
        "type": "array",
        "items": {
          "type": "string"
        }
      }
    },
    "beams": {
      "type": "integer",
      "default": 3,
      "description": "Help text for this field, about one sentence long.",
      "minimum": 1,
      "maximum": 64
    },
    "length": {
      "type": "array",
      "default": [
        20
      ],
      "description": "Help text for this field, about one sentence long.",
      "items": {
        "type": "integer",
        "minimum": 1,
        "maximum": 4096
      }
    },
    "length_penalty": {
      "type": "number",
      "default": 1,
      "description": "Help text for this field, about one sentence long."
    },
    "early_stopping": {
      "type": "string",
      "default": "false",
      "description": "Help text for this field, about one sentence long.",
      "enum": [
        "false",
        "true",
        "never"
      ]
    },
    "no_repeat_ngram": {
      "type": "integer",
      "default": 0,
      "description": "Help text for this field, about one sentence long.",
      "minimum": 0
    },
    "top": {
      "type": "integer",
      "default": 10,
      "description": "Help text for this field, about one sentence long.",
      "minimum": 0,
      "maximum": 100
    },
    "start": {
      "type": "string",
      "default": "tokenizer",
      "description": "Help text for this field, about one sentence long.",
      "enum": [
        "auto",
        "tokenizer",
        "newline",
        "none"
      ]
    },
    "special": {
      "type": "boolean",
      "default": false,
      "description": "Help text for this field, about one sentence long."
    }
  }
} as const;
