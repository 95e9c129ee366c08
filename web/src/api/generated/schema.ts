// Generated from docs/openapi.json by `npm run generate`. Do not edit.

export interface paths {
    "/api/score": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Show how expected each token and word of a text is. */
        post: operations["score"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tree": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Draw the continuations that beam search weighed, kept and dropped. */
        post: operations["tree"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sample": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sample many outputs, and draw what they share and where they part. */
        post: operations["sample"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/graph": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Draw what the outputs in your files share, and where they part. */
        post: operations["graph"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/answers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give the exact probability of each candidate as the prompt's continuation. */
        post: operations["answers"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End a streamed run, which then sends what it has. */
        post: operations["stop"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/vocabulary": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Search the whole vocabulary for next tokens. */
        post: operations["vocabulary"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the suggested and cached models, without using the network. */
        get: operations["models"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/servers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the registered servers and the presets, without contacting any. */
        get: operations["servers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/servers/add": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Register a server, and list its models. */
        post: operations["add_server"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/servers/probe": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List a server's models anew or, for server:model, try what it can do. */
        post: operations["probe_server"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/servers/remove": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Forget a server. */
        post: operations["remove_server"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/history/list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List saved runs: pinned first, then the last saved first. */
        post: operations["history_list"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/history/load": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give a saved run. */
        post: operations["history_load"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/history/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List a run's earlier versions, newest first. */
        post: operations["history_versions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/history/save": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Save a run. It is on the disk when the reply comes. */
        post: operations["history_save"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/history/change": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Name, pin, delete or restore a run. */
        post: operations["history_change"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/draft/save": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Save the editor's draft. */
        post: operations["draft_save"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Check a saved file, and give its document. */
        post: operations["read"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/table": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give a table's columns and first rows. */
        post: operations["table"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/command": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Write a request as a shell command. */
        post: operations["command"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Write a document as JSON, CSV or one HTML file. */
        post: operations["export"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Give the editor's draft. */
        get: operations["draft"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/lists": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Give the built-in word lists. */
        get: operations["lists"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description A token of the prompt. */
        Token: {
            /** @description Null where a server gives no ids. */
            token_id: number | null;
            /** @description The bytes as UTF-8. Part of a character reads as U+FFFD. */
            text: string;
            /** @description The token's exact bytes. */
            bytes: number[];
            /** @description Whether it is a special token, such as end of text. */
            special: boolean;
        };
        /** @description A token with its probability at one position. */
        ScoredToken: {
            /** @description Null where a server gives no ids. */
            token_id: number | null;
            /** @description The bytes as UTF-8. Part of a character reads as U+FFFD. */
            text: string;
            /** @description The token's exact bytes. */
            bytes: number[];
            /** @description Whether it is a special token, such as end of text. */
            special: boolean;
            /** @description Natural log of its probability under the model's raw distribution. */
            logprob: number;
        };
        /** @description One hypothesis that was in the beam. Node 0 is the root: it stands for the prompt and has no token. */
        TreeNode: {
            /** @description The node's index in `nodes`. A parent comes before its children. */
            id: number;
            parent: number | null;
            token_id: number | null;
            /** @description The bytes as UTF-8. Part of a character reads as U+FFFD. */
            text: string;
            /** @description The token's exact bytes. */
            bytes: number[];
            /** @description Whether it is a special token, such as end of text. */
            special: boolean;
            /** @description Natural log of the token's probability after its parent. */
            logprob: number | null;
            /** @description The whole characters that this token adds to its branch. A character split over tokens belongs to its last piece, so earlier pieces may add nothing. */
            added_text: string;
            /** @description 1 plus the number of strictly likelier tokens at this position. */
            rank: number | null;
            /** @description The sum of `logprob` from the root to here. */
            path_logprob: number;
            /** @description New tokens up to and including this one. */
            depth: number;
            /** @description 0 on the branch with the deepest leaf, then the likeliest; at a fork each later child is one higher. Null only while streaming. */
            branch_rank: number | null;
            /**
             * @description What became of this hypothesis: it was `extended`; `dropped`, as no continuation of it stayed in the beam; finished by an end-of-text token (`eos`) or by the length limit (`length`); or still `open` in the beam when the search ended.
             * @enum {string}
             */
            status: "extended" | "dropped" | "eos" | "length" | "open";
            /** @description The step, from 1, at which it was dropped or finished. */
            end_step: number | null;
            /** @description Given this node, the probability of the next tokens that are not its children. Null where the model was not asked. */
            left_out_probability: number | null;
            /** @description The likeliest tokens in this token's place, best first. */
            top: components["schemas"]["ScoredToken"][];
            /** @description For a dropped node, the likeliest tokens after it. Otherwise empty: an extended node's are its children's `top`. */
            next: components["schemas"]["ScoredToken"][];
            /** @description The index, in the request's `edit`, of the edit that added it. */
            edit: number | null;
            /** @description Whether the user chose it, not a search. */
            forced: boolean;
            /** @description If it is in a repetition loop, how many tokens a round has. */
            loop_period: number | null;
            /** @description Where a server shows only its k likeliest tokens and this is not among them, that k. `rank` is then null. */
            rank_above: number | null;
        };
        /** @description The fields of a node that a later step settles. */
        TreeNodeChange: {
            /** @description The node's index in `nodes`. A parent comes before its children. */
            id: number;
            /**
             * @description What became of this hypothesis: it was `extended`; `dropped`, as no continuation of it stayed in the beam; finished by an end-of-text token (`eos`) or by the length limit (`length`); or still `open` in the beam when the search ended.
             * @enum {string}
             */
            status: "extended" | "dropped" | "eos" | "length" | "open";
            /** @description The step, from 1, at which it was dropped or finished. */
            end_step: number | null;
            /** @description Given this node, the probability of the next tokens that are not its children. Null where the model was not asked. */
            left_out_probability: number | null;
            /** @description For a dropped node, the likeliest tokens after it. Otherwise empty: an extended node's are its children's `top`. */
            next: components["schemas"]["ScoredToken"][];
        };
        /** @description One result of the search, without the prompt. */
        Beam: {
            /** @description Its text, without an end-of-text token. */
            text: string;
            /** @description Its tokens, with an end-of-text token if it has one. Null where a server gives no ids. */
            token_ids: number[] | null;
            /** @description The sum over its tokens. */
            logprob: number;
            /** @description `logprob` over its length to the power of the length penalty. */
            score: number;
            /**
             * @description Null if the run was stopped before it finished.
             * @enum {string|null}
             */
            finish: "eos" | "length" | null;
            /** @description Its last node. */
            node: number;
        };
        /** @description The model that was run. */
        ModelReference: {
            id: string;
            /** @description The Hub commit, or Ollama's digest. Null for a folder and for other servers. */
            revision: string | null;
            /** @description Null for a local model. */
            server: components["schemas"]["ServerFacts"] | null;
        };
        /** @description One prompt with one model and one length, and its tree. */
        TreeCondition: {
            /** @description What sets this condition apart from the others; the prompt if it is alone. */
            label: string;
            /** @description The prompt with its placeholders filled. */
            prompt: string;
            /** @description The value of each placeholder. */
            values: {
                [key: string]: string;
            };
            /** @description Exactly what the model read, with any start token. Null where a server takes only text; `prompt_tokens` then has pieces of text, which need not be tokens. */
            prompt_token_ids: number[] | null;
            /** @description The same tokens with their text. */
            prompt_tokens: components["schemas"]["Token"][];
            /** @description How many of them were put before the prompt. */
            start_tokens: number;
            /** @description Whether the prompt went through the model's chat template. If so, `prompt_tokens` is the whole conversation, with any system text and prefill, and `start_tokens` is 0. */
            chat: boolean;
            model: components["schemas"]["ModelReference"];
            /** @description The most new tokens allowed. */
            length: number;
            /**
             * @description Why the search ended: it reached the `length`; it `settled`, under the early-stopping rule; or it was `stopped`. Null only while streaming.
             * @enum {string|null}
             */
            ended: "length" | "settled" | "stopped" | null;
            nodes: components["schemas"]["TreeNode"][];
            /** @description Best first. */
            beams: components["schemas"]["Beam"][];
            /** @description Natural log of the probability that a continuation starts with one of the beams. */
            beams_logprob: number | null;
            /** @description The node at which the winning beam's text first differs from the first condition's; for the first, from any other's. Null if it does not. */
            first_difference: number | null;
            /** @description Null without `list`. */
            matches: components["schemas"]["ListMatch"][] | null;
            /** @description Of all the lists together. Null without `list`. */
            coverage: components["schemas"]["CoverageRow"][] | null;
            /** @description Null without `keywords`. */
            keywords: components["schemas"]["KeywordUse"][] | null;
            /** @description One for each leaf, and with `sentiment_words` for each node that ends a word. Null without `sentiment`. */
            sentiments: components["schemas"]["BranchSentiment"][] | null;
            /** @description The prompt before its placeholders were filled. */
            pattern: string;
        };
        /** @description The result of `tree`. */
        TreeDocument: {
            /** @constant */
            format: 1;
            /** @constant */
            kind: "tree";
            /** @description The version of otherwords that wrote it. */
            version: string;
            request: components["schemas"]["TreeRequest"];
            warnings: string[];
            conditions: components["schemas"]["TreeCondition"][];
            /** @description Those that more conditions share come first. Null without `list`. */
            matched_entries: components["schemas"]["MatchedEntry"][] | null;
            /** @description Null without `list`. */
            pools: components["schemas"]["PooledCoverage"][] | null;
            keyword_map: components["schemas"]["KeywordMap"] | null;
            sentiment: components["schemas"]["SentimentSource"] | null;
            /** @description False if a stop or a failure cut the run short. A warning then says which. */
            complete: boolean;
        };
        /** @description Why a request failed. */
        Problem: {
            /** @enum {string} */
            code: "bad_request" | "too_large" | "not_found" | "forbidden" | "unsupported" | "damaged_file" | "network" | "busy" | "conflict" | "cancelled" | "failed";
            /** @description The cause and the remedy. */
            message: string;
            choices?: components["schemas"]["Choices"];
        };
        /** @description The body of a reply that is not 200. */
        ErrorReply: {
            error: components["schemas"]["Problem"];
        };
        /** @description The first event of a stream. */
        QueuedEvent: {
            /** @constant */
            event: "queued";
            /** @description Post it to `/api/stop` to end the run and keep what it has. */
            job: string;
            /** @description Runs before this one. */
            ahead: number;
        };
        /** @description A model is being fetched or read. */
        ProgressEvent: {
            /** @constant */
            event: "progress";
            /** @enum {string} */
            stage: "download" | "load";
            model: string;
            file: string | null;
            done_bytes: number;
            total_bytes: number | null;
        };
        /** @description One of the document's warnings, as soon as it is known. */
        WarningEvent: {
            /** @constant */
            event: "warning";
            text: string;
        };
        /** @description A condition's search begins; it has only its root. Conditions on one model grow together, and models run in turn. */
        TreeStartEvent: {
            /** @constant */
            event: "tree";
            index: number;
            /** @description Conditions in the run. */
            count: number;
            condition: components["schemas"]["TreeCondition"];
        };
        /** @description What one step added to a tree. */
        TreeStepEvent: {
            /** @constant */
            event: "step";
            /** @description The condition. */
            index: number;
            step: number;
            /** @description New nodes, in order of id. */
            nodes: components["schemas"]["TreeNode"][];
            changes: components["schemas"]["TreeNodeChange"][];
            /** @description The last node of the hypothesis that leads so far. */
            best: number;
        };
        /** @description Sent when there has been nothing else for a while. */
        AliveEvent: {
            /** @constant */
            event: "alive";
        };
        /** @description The last event of a run that finished or was stopped. */
        TreeDocumentEvent: {
            /** @constant */
            event: "document";
            document: components["schemas"]["TreeDocument"];
        };
        /** @description The last event of a run that failed, or was stopped before it had anything. */
        ErrorEvent: {
            /** @constant */
            event: "error";
            error: components["schemas"]["Problem"];
        };
        /** @description One line of a streamed `tree` reply. */
        TreeEvent: components["schemas"]["QueuedEvent"] | components["schemas"]["ProgressEvent"] | components["schemas"]["WarningEvent"] | components["schemas"]["TreeStartEvent"] | components["schemas"]["TreeStepEvent"] | components["schemas"]["ActivityEvent"] | components["schemas"]["AliveEvent"] | components["schemas"]["TreeDocumentEvent"] | components["schemas"]["ErrorEvent"];
        StopRequest: {
            /** @description From the run's `queued` event. */
            job: string;
        };
        /** @description A model that is suggested or in the cache. */
        ModelEntry: {
            id: string;
            /** @description The cached commit. */
            revision: string | null;
            /** @description Whether its weights are on this machine. */
            cached: boolean;
            /** @description The size of its weight files. */
            size_bytes: number | null;
            /**
             * @description `causal` models write text.
             * @enum {string|null}
             */
            task: "causal" | "masked" | "classification" | "embedding" | null;
            /** @description Why it is suggested; null if it is not. */
            note: string | null;
            /** @description Why it cannot run; null if nothing is known against it. */
            problem: string | null;
        };
        /** @description The suggested models, then the others in the cache. */
        ModelList: {
            models: components["schemas"]["ModelEntry"][];
        };
        /** @description A token of the scored text. One that was not scored has null for each number. */
        TokenScore: {
            /** @description Null where a server gives no ids. */
            token_id: number | null;
            /** @description The bytes as UTF-8. Part of a character reads as U+FFFD. */
            text: string;
            /** @description The token's exact bytes. */
            bytes: number[];
            /** @description Whether it is a special token, such as end of text. */
            special: boolean;
            /** @description Natural log of its probability there. */
            logprob: number | null;
            /** @description In code points of `prompt`. The pieces of one character share its offsets. */
            start: number;
            end: number;
            /** @description 1 plus the number of strictly likelier tokens. */
            rank: number | null;
            /** @description In bits. */
            surprisal: number | null;
            /** @description Of the distribution in its place, in bits. */
            entropy: number | null;
            /** @description Surprisal less entropy, over the standard deviation of surprisal in its place. Null where that is 0. */
            unexpectedness: number | null;
            /** @description The likeliest tokens in its place, best first. */
            top: components["schemas"]["ScoredToken"][];
            /** @description Where a server shows only its k likeliest tokens and this is not among them, that k. `rank` is then null. */
            rank_above: number | null;
        };
        /** @description A word of the scored text, or a region of whole words. */
        WordScore: {
            text: string;
            start: number;
            end: number;
            /** @description Its index among all the text's tokens, omitted ones included. */
            first_token: number;
            token_count: number;
            /** @description The plain sum over its tokens. */
            logprob: number | null;
            /** @description With the word-boundary correction of Pimentel and Meister (2024). Null where that is not defined. */
            boundary_logprob: number | null;
        };
        /** @description Over all the tokens that were scored. */
        ScoreSummary: {
            logprob: number | null;
            perplexity: number | null;
            scored_tokens: number;
            /** @description How many have rank 1 to 10, to 100, to 1,000, and beyond. */
            rank_bands: number[];
            /** @description Scored tokens that are in no band, because they have only `rank_above`. */
            unranked_tokens: number;
        };
        /** @description An edit that makes its sentence likelier: `replacement` in place of the text from `start` to `end`. */
        Suggestion: {
            /** @enum {string} */
            kind: "replace" | "comma" | "delete";
            /** @description Where the word that it is for starts. */
            word_start: number;
            start: number;
            end: number;
            replacement: string;
            /** @description The sentence after the edit. */
            sentence: string;
            /** @description By how many bits the whole sentence's surprisal falls. */
            gain: number;
        };
        /** @description A word, or a run of words that a token of either model joins, under two models. */
        WordDifference: {
            text: string;
            start: number;
            end: number;
            /** @description Under this condition's model, in bits. */
            surprisal: number;
            other_surprisal: number;
            /** @description This model's less the other's. */
            difference: number;
        };
        /** @description How this condition differs from another with the same text. */
        ModelComparison: {
            /** @description The index of the text's first condition. */
            other: number;
            /** @description Those that both models scored, in order. */
            words: components["schemas"]["WordDifference"][];
            /** @description The ten largest disagreements in the whole text, largest first. */
            largest: components["schemas"]["WordDifference"][];
        };
        /** @description One text with one model, and its scores. */
        ScoreCondition: {
            /** @description What sets this condition apart from the others; the prompt if it is alone. */
            label: string;
            /** @description The text, with its placeholders filled. */
            prompt: string;
            /** @description The value of each placeholder, or the cells of a table's row. */
            values: {
                [key: string]: string;
            };
            /** @description The start token, the context and the text. With a masked model, the text's own tokens. Null where a server takes only text; `prompt_tokens` then has pieces of text, which need not be tokens. */
            prompt_token_ids: number[] | null;
            /** @description Those of them that come before the text. */
            prompt_tokens: components["schemas"]["Token"][];
            /** @description How many of them were put before the prompt. */
            start_tokens: number;
            /** @description Whether the prompt went through the model's chat template. If so, `prompt_tokens` is the whole conversation, with any system text and prefill, and `start_tokens` is 0. */
            chat: boolean;
            model: components["schemas"]["ModelReference"];
            context: string;
            /** @description The line of the table on which its row begins. */
            source_row: number | null;
            /**
             * @description Left to right, or pseudo-log-likelihood with a masked model.
             * @enum {string}
             */
            method: "causal" | "pll_word" | "pll_token";
            /** @description Null with a masked model. */
            window: number | null;
            stride: number | null;
            summary: components["schemas"]["ScoreSummary"];
            /** @description The row's critical region. */
            region: components["schemas"]["WordScore"] | null;
            /** @description Best first. Null unless asked for. */
            suggestions: components["schemas"]["Suggestion"][] | null;
            /** @description For each model of a text but the first. */
            comparison: components["schemas"]["ModelComparison"] | null;
            /** @description How many tokens `omit_before` left out of `tokens`. */
            omitted_tokens: number;
            words: components["schemas"]["WordScore"][];
            /** @description The text's own, without the start token or the context. */
            tokens: components["schemas"]["TokenScore"][];
        };
        /** @description The result of `score`. */
        ScoreDocument: {
            /** @constant */
            format: 1;
            /** @constant */
            kind: "score";
            /** @description The version of otherwords that wrote it. */
            version: string;
            request: components["schemas"]["ScoreRequest"];
            warnings: string[];
            conditions: components["schemas"]["ScoreCondition"][];
            /** @description False if a stop or a failure cut the run short. A warning then says which. */
            complete: boolean;
        };
        /** @description The last event of a run that finished. */
        ScoreDocumentEvent: {
            /** @constant */
            event: "document";
            document: components["schemas"]["ScoreDocument"];
        };
        /** @description The next tokens of a text have been scored. */
        ScoreTokensEvent: {
            /** @constant */
            event: "tokens";
            /** @description The condition. */
            index: number;
            /** @description The index of the first of them among all the text's tokens. */
            first_token: number;
            /** @description How many the whole text has. */
            token_count: number;
            tokens: components["schemas"]["TokenScore"][];
        };
        /** @description One line of a streamed `score` reply. */
        ScoreEvent: components["schemas"]["QueuedEvent"] | components["schemas"]["ProgressEvent"] | components["schemas"]["WarningEvent"] | components["schemas"]["ScoreTokensEvent"] | components["schemas"]["AliveEvent"] | components["schemas"]["ScoreDocumentEvent"] | components["schemas"]["ErrorEvent"];
        /** @description The values of a request's field among which the user must choose. */
        Choices: {
            field: string;
            options: {
                value: string;
                /** @description How many outputs it has. */
                outputs: number | null;
                /** @description The start of its first text. */
                example: string | null;
            }[];
        };
        /** @description One text that a model wrote. What an import does not say is null. */
        Output: {
            /** @description Without an end-of-text token or a stop string. */
            text: string;
            /** @description Every token drawn, those that ended it included. Null where a server gives no ids. */
            token_ids: number[] | null;
            /** @description Each token's, under the model's raw distribution. */
            token_logprobs: number[] | null;
            /** @description The offset in `text` at which each token ends. */
            token_ends: number[] | null;
            /** @description The sum of `token_logprobs`. */
            logprob: number | null;
            /** @description The same sum under the distribution that was drawn from, after temperature and cuts. */
            sampler_logprob: number | null;
            /**
             * @description `length` means that it was cut off. Null if unknown, or if the run was stopped.
             * @enum {string|null}
             */
            finish: "eos" | "stop" | "length" | null;
            /** @description The line of the imported file. */
            source_line: number | null;
            /** @description Its own prompt, where an imported condition has several. */
            prompt: string | null;
            /** @description What the model wrote before its reply. Absent if it showed none. Its tokens, where known, end at 0. */
            reasoning?: string;
            /** @description Its number among the outputs that were asked for, which decides its seed. Present only after a gap, where a run was cut short. */
            place?: number;
        };
        /** @description How a condition was sampled. */
        SampleSettings: {
            temperature: number;
            top_k: number;
            top_p: number;
            min_p: number;
            /** @description The most new tokens allowed. */
            length: number;
            stop: string[];
        };
        /** @description One prompt with one model and one setting, and its outputs. */
        SampleCondition: {
            /** @description What sets this condition apart from the others; the prompt if it is alone. */
            label: string;
            /** @description The prompt with its placeholders filled. Empty if an import has none, or several. */
            prompt: string;
            /** @description The value of each placeholder, or of each column that an import was grouped by. */
            values: {
                [key: string]: string;
            };
            /** @description Exactly what the model read, with any start token. Null where a server takes only text; `prompt_tokens` then has pieces of text, which need not be tokens. */
            prompt_token_ids: number[] | null;
            /** @description The same tokens with their text. */
            prompt_tokens: components["schemas"]["Token"][] | null;
            /** @description How many of them were put before the prompt. */
            start_tokens: number;
            /** @description Whether the prompt went through the model's chat template. If so, `prompt_tokens` is the whole conversation, with any system text and prefill, and `start_tokens` is 0. */
            chat: boolean;
            model: components["schemas"]["ModelReference"] | null;
            settings: components["schemas"]["SampleSettings"] | null;
            outputs: components["schemas"]["Output"][];
            diversity: components["schemas"]["Diversity"] | null;
        };
        /** @description One place in a node's chain of words. */
        LabelPiece: {
            /** @description The commonest variant, then any other that over 20% of the outputs have here. Spellings that differ only in case and punctuation count as one. */
            texts: string[];
            /**
             * @description The white space that usually comes before it.
             * @enum {string}
             */
            gap: "" | " " | "\n";
            /** @description How many outputs have none of `texts` here. */
            others: number;
        };
        /** @description One exact wording of a node, without the white space around it. */
        NodeVariant: {
            text: string;
            count: number;
            /** @description Over the outputs whose tokens are known, the mean of the model's probability for this text after what precedes it there. */
            mean_probability: number | null;
        };
        /** @description A chain of words that some outputs share. */
        GraphNode: {
            /** @description Its index. Every path goes from lower ids to higher. */
            id: number;
            /** @description `pieces` as one line, with variants parted by slashes. */
            label: string;
            /** @description How many paths pass through it. */
            count: number;
            /** @description The same for each condition. */
            counts: number[];
            pieces: components["schemas"]["LabelPiece"][];
            /** @description All of them, commonest first. */
            variants: components["schemas"]["NodeVariant"][];
            /** @description Over the outputs whose tokens are known, the mean of the model's probability for this text after what precedes it there. */
            mean_probability: number | null;
        };
        GraphStep: {
            node: number;
            /** @description The output's own words, with the white space before them. */
            text: string;
        };
        /** @description One output. Its steps' texts join to its text, so an empty output has no steps. */
        GraphPath: {
            condition: number;
            output: number;
            steps: components["schemas"]["GraphStep"][];
        };
        /** @description Outputs as paths through shared nodes. */
        WordGraph: {
            /** @enum {string} */
            split: "word" | "phrase" | "sentence" | "token";
            /** @description Null where only equal words merge. */
            threshold: number | null;
            embedder: components["schemas"]["ModelReference"] | null;
            /** @description Null if every output has a path. Otherwise the paths are a random sample of the outputs, drawn with this seed. */
            sample_seed: number | null;
            nodes: components["schemas"]["GraphNode"][];
            /** @description By condition, then output. */
            paths: components["schemas"]["GraphPath"][];
        };
        /** @description What an import found, so that the user can choose otherwise. */
        ImportSummary: {
            /** @description Every column, or path to a plain value. */
            columns: string[];
            /** @description Those that gave the outputs. */
            text_columns: string[];
            /** @description Those that made the conditions. */
            by: string[];
            /** @description Every condition in the files, whether or not `only` chose it. */
            groups: {
                label: string;
                outputs: number;
                chosen: boolean;
            }[];
        };
        /** @description The result of `sample`. */
        SampleDocument: {
            /** @constant */
            format: 1;
            /** @constant */
            kind: "samples";
            /** @description The version of otherwords that wrote it. */
            version: string;
            request: components["schemas"]["SampleRequest"];
            warnings: string[];
            conditions: components["schemas"]["SampleCondition"][];
            graph: components["schemas"]["WordGraph"];
            /** @description Null, like the four after it, with `no_statistics` or after a stop. */
            statistics: components["schemas"]["StatisticsMethod"] | null;
            phrases: components["schemas"]["Phrase"][] | null;
            comparisons: components["schemas"]["Comparison"][] | null;
            /** @description The largest first. */
            modes: components["schemas"]["Mode"][] | null;
            /** @description At most the 200 commonest: numbers in rising order, or short answers by count. Empty if the outputs are neither. */
            histogram: components["schemas"]["HistogramBin"][] | null;
            /** @description False if a stop or a failure cut the run short. A warning then says which. */
            complete: boolean;
        };
        /** @description The last event of a run that finished or was stopped. */
        SampleDocumentEvent: {
            /** @constant */
            event: "document";
            document: components["schemas"]["SampleDocument"];
        };
        /** @description One line of a streamed `sample` reply. */
        SampleEvent: components["schemas"]["QueuedEvent"] | components["schemas"]["ProgressEvent"] | components["schemas"]["WarningEvent"] | components["schemas"]["SampleStartEvent"] | components["schemas"]["OutputsEvent"] | components["schemas"]["AdditionsEvent"] | components["schemas"]["ActivityEvent"] | components["schemas"]["AliveEvent"] | components["schemas"]["SampleDocumentEvent"] | components["schemas"]["ErrorEvent"];
        /** @description The result of `graph`. */
        GraphDocument: {
            /** @constant */
            format: 1;
            /** @constant */
            kind: "samples";
            /** @description The version of otherwords that wrote it. */
            version: string;
            request: components["schemas"]["GraphRequest"];
            warnings: string[];
            conditions: components["schemas"]["SampleCondition"][];
            graph: components["schemas"]["WordGraph"];
            imported: components["schemas"]["ImportSummary"];
            /** @description Null, like the four after it, with `no_statistics` or after a stop. */
            statistics: components["schemas"]["StatisticsMethod"] | null;
            phrases: components["schemas"]["Phrase"][] | null;
            comparisons: components["schemas"]["Comparison"][] | null;
            /** @description The largest first. */
            modes: components["schemas"]["Mode"][] | null;
            /** @description At most the 200 commonest: numbers in rising order, or short answers by count. Empty if the outputs are neither. */
            histogram: components["schemas"]["HistogramBin"][] | null;
            /** @description False if a stop or a failure cut the run short. A warning then says which. */
            complete: boolean;
        };
        /** @description The last event of a run that finished or was stopped. */
        GraphDocumentEvent: {
            /** @constant */
            event: "document";
            document: components["schemas"]["GraphDocument"];
        };
        /** @description One line of a streamed `graph` reply. */
        GraphEvent: components["schemas"]["QueuedEvent"] | components["schemas"]["ProgressEvent"] | components["schemas"]["WarningEvent"] | components["schemas"]["ActivityEvent"] | components["schemas"]["AliveEvent"] | components["schemas"]["GraphDocumentEvent"] | components["schemas"]["ErrorEvent"];
        /** @description Sampling begins. */
        SampleStartEvent: {
            /** @constant */
            event: "conditions";
            seed: number;
            /** @description With no outputs yet. */
            conditions: components["schemas"]["SampleCondition"][];
            /** @description How many each will have. */
            counts: number[];
        };
        /** @description Outputs that have grown or ended since the last such event. */
        OutputsEvent: {
            /** @constant */
            event: "outputs";
            outputs: {
                condition: number;
                output: number;
                /** @description All of it so far. */
                text: string;
                /**
                 * @description Null while it grows.
                 * @enum {string|null}
                 */
                finish: "eos" | "stop" | "length" | null;
            }[];
        };
        /** @description In place of `outputs` events, if the request has the header `Prefer: additions`: how each output's text has changed since its last such event. A text starts empty. */
        AdditionsEvent: {
            /** @constant */
            event: "additions";
            outputs: {
                condition: number;
                output: number;
                /** @description How many code points to take from the end first, such as the start of a stop string or part of a character. */
                removed: number;
                /** @description What to append then. */
                added: string;
                /**
                 * @description Null while it grows.
                 * @enum {string|null}
                 */
                finish: "eos" | "stop" | "length" | null;
            }[];
        };
        /** @description What a long run is doing. */
        ActivityEvent: {
            /** @constant */
            event: "activity";
            text: string;
        };
        /** @description An entry of a word list in a branch's text. */
        ListMatch: {
            list: string;
            /** @description The entry's first form. */
            entry: string;
            /** @description As the branch spells it. */
            text: string;
            /** @description The node in which it begins. */
            first_node: number;
            /** @description The node in which it ends, and at which it counts. */
            node: number;
        };
        /** @description The list matches at one branch rank. */
        CoverageRow: {
            branch_rank: number;
            count: number;
            /** @description How many different entries those are. */
            distinct: number;
            /** @description The mean over the matches of their path's probability to the power 1/depth. Null if there are none. */
            mean_normalized_probability: number | null;
        };
        MatchedEntry: {
            list: string;
            entry: string;
            /** @description How often each condition has it. */
            counts: number[];
        };
        /** @description The coverage of conditions that differ only in their placeholders' values. */
        PooledCoverage: {
            label: string;
            conditions: number[];
            coverage: components["schemas"]["CoverageRow"][];
        };
        /** @description A content word in a branch. */
        KeywordUse: {
            /** @description Its index in `keyword_map.keywords`. */
            keyword: number;
            /** @description The node in which it begins. */
            first_node: number;
            /** @description The node in which it ends, and at which it counts. */
            node: number;
        };
        Keyword: {
            text: string;
            /** @description From -1 to 1. The model's common words spread evenly over that range. */
            x: number;
            /** @description From -1 to 1. The model's common words spread evenly over that range. */
            y: number;
            /** @description How often each condition has it. */
            counts: number[];
        };
        /** @description The trees' content words on a plane where related words are near. A word's place depends only on the model. */
        KeywordMap: {
            /** @description Whose embeddings were projected. */
            model: components["schemas"]["ModelReference"];
            keywords: components["schemas"]["Keyword"][];
        };
        /** @description A verdict on the text from the root to a node. */
        BranchSentiment: {
            /** @description The last node of the text. */
            node: number;
            /** @enum {string} */
            label: "negative" | "neutral" | "positive";
            /** @description The probability of positive less that of negative. */
            score: number;
            /** @description For each of the classifier's labels. */
            probabilities: number[];
        };
        SentimentSource: {
            model: components["schemas"]["ModelReference"];
            labels: string[];
            sees_prompt: boolean;
            /** @description A score nearer to 0 than this is neutral. Null if the classifier has a neutral class. */
            neutral_band: number | null;
        };
        /** @description The built-in word lists. */
        WordLists: {
            lists: {
                name: string;
                /** @description Where it comes from. */
                source: string;
                /** @description Each with its forms, of which the first is its name. */
                entries: string[][];
            }[];
        };
        /** @description A possible next token. */
        RankedToken: {
            /** @description Null where a server gives no ids. */
            token_id: number | null;
            /** @description The bytes as UTF-8. Part of a character reads as U+FFFD. */
            text: string;
            /** @description The token's exact bytes. */
            bytes: number[];
            /** @description Whether it is a special token, such as end of text. */
            special: boolean;
            /** @description Natural log of its probability under the model's raw distribution. */
            logprob: number;
            rank: number;
        };
        VocabularyReply: {
            /** @description How many tokens have the text in them. */
            matches: number;
            /** @description The likeliest of those. */
            tokens: components["schemas"]["RankedToken"][];
            /** @description How many tokens were searched: the whole vocabulary, or as many of the likeliest as a server gives. */
            searched: number;
        };
        /** @description One spelling of an answer. */
        AnswerForm: {
            text: string;
            /** @description Of its tokens and then a word's end, less `longer_probability`. Null if nothing is left. */
            logprob: number | null;
            /** @description Null where a server gives no ids. */
            token_ids: number[] | null;
            tokens_logprob: number;
            /** @description That the next token ends the text, or starts with no letter, digit or mark. Null in a script without spaces, and from a server. */
            end_logprob: number | null;
            /** @description What was subtracted for the forms that extend it, such as `police officer` from `police`. */
            longer_probability: number;
            /** @description Whether a token would have spanned the prompt's end and its start, so that it was tokenized alone. */
            retokenized: boolean;
            token_count: number;
        };
        /** @description One candidate. */
        Answer: {
            text: string;
            /** @description The sum over its forms. Null for a probability of 0. */
            logprob: number | null;
            /** @description Its part of all the candidates' probability. */
            share: number | null;
            /** @description The mean over its likeliest form's tokens. */
            per_token_logprob: number | null;
            /** @description As `logprob`, after the premise. */
            premise_logprob: number | null;
            /** @description Domain-conditional PMI: how much likelier it is after the prompt than after the premise. */
            pmi_bits: number | null;
            /** @description Its `logprob` less that in the first condition, where this is null. */
            log_ratio: number | null;
            /** @description 1 plus the number of candidates that are strictly higher. */
            ranks: {
                probability: number;
                per_token: number;
                pmi: number;
            };
            /** @description Likeliest first. */
            forms: components["schemas"]["AnswerForm"][];
        };
        /** @description One prompt with one model, and its answers. */
        AnswersCondition: {
            /** @description What sets this condition apart from the others; the prompt if it is alone. */
            label: string;
            /** @description The prompt with its placeholders filled. */
            prompt: string;
            /** @description The value of each placeholder. */
            values: {
                [key: string]: string;
            };
            /** @description Exactly what the model read, with any start token. Null where a server takes only text; `prompt_tokens` then has pieces of text, which need not be tokens. */
            prompt_token_ids: number[] | null;
            /** @description The same tokens with their text. */
            prompt_tokens: components["schemas"]["Token"][];
            /** @description How many of them were put before the prompt. */
            start_tokens: number;
            /** @description Whether the prompt went through the model's chat template. If so, `prompt_tokens` is the whole conversation, with any system text and prefill, and `start_tokens` is 0. */
            chat: boolean;
            model: components["schemas"]["ModelReference"];
            premise: string;
            /** @description What no candidate takes. */
            other_probability: number;
            /** @description In the order given, which is the same in every condition. */
            answers: components["schemas"]["Answer"][];
        };
        /** @description The result of `answers`. */
        AnswersDocument: {
            /** @constant */
            format: 1;
            /** @constant */
            kind: "answers";
            /** @description The version of otherwords that wrote it. */
            version: string;
            request: components["schemas"]["AnswersRequest"];
            warnings: string[];
            conditions: components["schemas"]["AnswersCondition"][];
            /** @description False if a stop or a failure cut the run short. A warning then says which. */
            complete: boolean;
        };
        /** @description The last event of a run that finished or was stopped. */
        AnswersDocumentEvent: {
            /** @constant */
            event: "document";
            document: components["schemas"]["AnswersDocument"];
        };
        /** @description One line of a streamed `answers` reply. */
        AnswersEvent: components["schemas"]["QueuedEvent"] | components["schemas"]["ProgressEvent"] | components["schemas"]["WarningEvent"] | components["schemas"]["ActivityEvent"] | components["schemas"]["AliveEvent"] | components["schemas"]["AnswersDocumentEvent"] | components["schemas"]["ErrorEvent"];
        /** @description Some of one condition's outputs, with a 95% Wilson interval for their share. */
        Share: {
            count: number;
            /** @description How many were looked at. */
            of: number;
            low: number;
            high: number;
            /** @description Their indices. */
            outputs: number[];
        };
        /** @description Words that outputs have. */
        Phrase: {
            text: string;
            /**
             * @description Why it is listed: as one of the commonest names or other phrases, because it differs in some comparison, or as the request's own `phrase`, `pattern` or `list`.
             * @enum {string}
             */
            kind: "name" | "common" | "differing" | "phrase" | "pattern" | "list";
            /** @description For each condition. */
            shares: components["schemas"]["Share"][];
        };
        TestResult: {
            p_value: number;
            /** @description For the number of pairs. */
            p_adjusted: number;
            /** @description How much nearer an output is, on average, to its own set than to the other: 0 for not at all, and at most 1. Null if that cannot be told. */
            effect: number | null;
            /** @description The result in plain words. */
            sentence: string;
        };
        DifferingPhrase: {
            text: string;
            /** @description Its index in the document's `phrases`. */
            phrase: number;
            count_a: number;
            count_b: number;
            p_value: number;
            /** @description Benjamini and Hochberg's, over the phrases tested for this pair. */
            p_adjusted: number;
        };
        /** @description A permutation test of two conditions' outputs as wholes. */
        Comparison: {
            a: number;
            b: number;
            p_value: number;
            /** @description For the number of pairs. */
            p_adjusted: number;
            /** @description How much nearer an output is, on average, to its own set than to the other: 0 for not at all, and at most 1. Null if that cannot be told. */
            effect: number | null;
            /** @description The result in plain words. */
            sentence: string;
            /** @description The same with `masked_words` hidden. Null if there are none. */
            masked: components["schemas"]["TestResult"] | null;
            /** @description The words that only one of the prompts has. */
            masked_words: string[];
            /** @description How many were tested. */
            outputs_a: number;
            outputs_b: number;
            /** @description If not 0, outputs were permuted within each of this many prompts. */
            shared_prompts: number;
            /** @description The smallest `p_value` that these numbers of outputs and permutations allow. */
            smallest_p: number;
            /** @description Up to 20 that differ at a false discovery rate of 5%, the surest first. */
            phrases: components["schemas"]["DifferingPhrase"][];
        };
        Diversity: {
            /** @description The expected share of distinct bigrams in `subset` outputs. */
            score: number | null;
            /** @description Of a 95% interval. Null for 10 outputs or fewer. */
            low: number | null;
            high: number | null;
            /** @description 10, unless there are fewer outputs; then the score is not comparable. */
            subset: number;
            /** @description Different texts over outputs. */
            distinct_share: number | null;
            /** @description The Good-Turing chance that the next output is none of these. */
            chance_of_new: number | null;
        };
        OutputIndex: {
            condition: number;
            output: number;
        };
        /** @description A cluster of outputs, over all the conditions. */
        Mode: {
            /** @description What sets it apart. */
            phrases: string[];
            /** @description For each condition. */
            shares: components["schemas"]["Share"][];
            typical: components["schemas"]["OutputIndex"];
            /** @description The furthest first. */
            outliers: components["schemas"]["OutputIndex"][];
        };
        /** @description One short answer or number. */
        HistogramBin: {
            text: string;
            /** @description Null for words. */
            value: number | null;
            /** @description For each condition. */
            shares: components["schemas"]["Share"][];
        };
        StatisticsMethod: {
            /** @description Null if tests and modes rest on words alone. */
            embedder: components["schemas"]["ModelReference"] | null;
            seed: number;
            /** @description 0 if there is no pair. */
            permutations: number;
            /** @enum {string} */
            adjustment: "holm" | "benjamini-hochberg";
            /** @description The modes' mean silhouette: under about 0.1 they shade into each other. Null for one mode. */
            mode_separation: number | null;
        };
        /** @description What a server can do with one form of prompt. */
        PromptAbilities: {
            accepted: boolean;
            /** @description It is sent as token ids, and not as text. */
            token_ids: boolean;
            /** @description The most alternatives for a token. 0 if there are no log-probabilities. */
            top_k: number;
            /** @description It goes on from any given start, as a tree needs. */
            continues: boolean;
            /** @description It gives the log-probabilities of a given text. */
            scores: boolean;
        };
        /** @description What a probe found for a model on a server. */
        ServerFacts: {
            url: string;
            /**
             * @description `transformers` is a model served by the Python package, and `openai` stands for any other server with its routes.
             * @enum {string}
             */
            kind: "vllm" | "sglang" | "llama-server" | "ollama" | "transformers" | "openai";
            /** @description The server's own name for it. */
            model: string;
            /** @description It may charge for requests. */
            hosted: boolean;
            /**
             * @description Whether its log-probabilities come before or after the temperature. Documents hold only raw ones, and null where the server gave others.
             * @enum {string}
             */
            values: "raw" | "tempered" | "unknown";
            /** @description Sampling fields that it does not take. */
            refused_fields: string[];
            text: components["schemas"]["PromptAbilities"];
            chat: components["schemas"]["PromptAbilities"];
            /** @description The provider that a router such as OpenRouter was held to. Absent for other servers. */
            provider?: string;
        };
        /** @description Why each view cannot work, in a sentence. Null where it can. */
        Obstacles: {
            text: string | null;
            tree: string | null;
            samples: string | null;
            answers: string | null;
        };
        ServerModel: {
            /** @description What to give as `model`. */
            id: string;
            /** @description From the last probe. Null before the first. */
            server: components["schemas"]["ServerFacts"] | null;
            /** @description Null before the first probe. */
            obstacles: components["schemas"]["Obstacles"] | null;
        };
        ServerEntry: {
            name: string;
            url: string;
            /** @description The environment variable that holds its key. */
            key_env: string | null;
            key_is_set: boolean;
            parallel: number;
            /** @description In seconds. */
            timeout: number;
            /** @description Null leaves it to the probe. */
            hosted: boolean | null;
            /** @description As in `ServerFacts`. Null until it has answered. */
            kind: string | null;
            models: components["schemas"]["ServerModel"][];
        };
        ServerPreset: {
            name: string;
            url: string;
            key_env: string | null;
        };
        ServerList: {
            servers: components["schemas"]["ServerEntry"][];
            presets: components["schemas"]["ServerPreset"][];
            /** @description About the change that was asked for. */
            warnings?: string[];
        };
        /** @description Any kind of document. */
        Document: components["schemas"]["TreeDocument"] | components["schemas"]["ScoreDocument"] | components["schemas"]["SampleDocument"] | components["schemas"]["GraphDocument"] | components["schemas"]["AnswersDocument"];
        RunSummary: {
            id: string;
            /** @enum {string} */
            kind: "tree" | "score" | "samples" | "answers";
            /** @description The start of its first prompt or text, or its first file's name. */
            title: string;
            /** @description Their ids, parted by commas. */
            models: string;
            /** @description What the user called it. */
            name: string | null;
            pinned: boolean;
            /** @description In UTC, as 2026-01-31T12:00:00Z. */
            created_at: string;
            updated_at: string;
            /** @description Rises with each save that changes the document. */
            version: number;
            /** @description How many are kept. */
            earlier_versions: number;
        };
        HistoryPage: {
            runs: components["schemas"]["RunSummary"][];
            /** @description There are others after these. */
            more: boolean;
        };
        SavedRun: {
            run: components["schemas"]["RunSummary"];
            /** @description As the page saved it. Empty for a run from the command line. */
            view: {
                [key: string]: unknown;
            };
            document: components["schemas"]["Document"];
        };
        TableOutline: {
            columns: string[];
            row_count: number;
            /** @description Up to 50, with long cells cut short. */
            first_rows: string[][];
            /** @description The likely column of texts. Like the next two, it is empty if there is none. */
            column: string;
            context_column: string;
            region_column: string;
            warnings: string[];
        };
        CommandReply: {
            /** @description One line for bash or zsh. */
            command: string;
        };
        /** @description What an exported HTML file holds. */
        ViewerData: {
            /** @description The command that makes the document. */
            command: string;
            view: {
                [key: string]: unknown;
            };
            /** @description Of samples: the same outputs at other merge levels. */
            graphs: components["schemas"]["WordGraph"][];
            document: components["schemas"]["Document"];
        };
        RunVersions: {
            versions: {
                version: number;
                saved_at: string;
                title: string;
                models: string;
            }[];
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        ScoreRequest: {
            /**
             * @description The text to score; give several to compare them.
             * @default []
             */
            text: string[];
            /**
             * @description Score each row of this CSV, TSV or JSON Lines file, in place of a text. Over HTTP, the file's content.
             * @default
             */
            table: string;
            /**
             * @description The table's column of texts, if that is not obvious.
             * @default
             */
            column: string;
            /**
             * @description The column that is read before each text.
             * @default
             */
            context_column: string;
            /**
             * @description The column with each text's critical words.
             * @default
             */
            region_column: string;
            /**
             * @description A Hub id with an optional @revision, a folder, URL#name or server:name; give several to compare them.
             * @default [
             *       "openai-community/gpt2"
             *     ]
             */
            model: string[];
            /**
             * @description Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several names give every combination.
             * @default {}
             */
            vary: {
                [key: string]: string[];
            };
            /**
             * @description Values that go together, such as John and he: a table with a column for each placeholder and a row for each condition. Over HTTP, the file's content.
             * @default
             */
            vary_table: string;
            /**
             * @description What goes before the text: the token that begins a document for this model (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.
             * @default auto
             * @enum {string}
             */
            start: "auto" | "tokenizer" | "newline" | "none";
            /**
             * @description Score the text as the assistant's reply in the model's chat template, with the context as the user's turn. auto does so if there is one.
             * @default off
             * @enum {string}
             */
            chat: "auto" | "on" | "off";
            /**
             * @description With chat, the system message.
             * @default
             */
            system: string;
            /**
             * @description With chat, the start of the assistant's turn.
             * @default
             */
            prefill: string;
            /**
             * @description With chat, whether and how much a model that can reason does so before it replies. auto leaves that to the model.
             * @default off
             * @enum {string}
             */
            reasoning: "auto" | "off" | "on" | "low" | "medium" | "high";
            /**
             * @description Read <|endoftext|> and the like in your text as special tokens, not as plain text.
             * @default false
             */
            special: boolean;
            /**
             * @description Refuse a run that needs more requests than this to hosted services, and say how many it needs.
             * @default 200
             */
            max_requests: number;
            /**
             * @description Read before the text, and not scored. A space is put between them where one is missing. With chat, the user's turn.
             * @default
             */
            context: string;
            /**
             * @description Put no space between the context and the text, as when the text finishes a word.
             * @default false
             */
            no_space: boolean;
            /**
             * @description Exactly what the model reads, with any start token, in place of a text and its context.
             * @default []
             */
            prompt_token_ids: number[];
            /**
             * @description How many of prompt_token_ids are read and not scored. Unless you choose, the first; but all, if a text follows them.
             * @default null
             */
            context_tokens: number | null;
            /**
             * @description How many tokens the model reads at once, counting the start token; 0 is its context, but at most 1024 without chat, unless prompt_token_ids is longer.
             * @default 0
             */
            window: number;
            /**
             * @description How many tokens the window moves at a time; 0 is half the window.
             * @default 0
             */
            stride: number;
            /**
             * @description With a masked model, hide each token and the later pieces of its word, or only the token.
             * @default word
             * @enum {string}
             */
            pll: "word" | "token";
            /**
             * @description With a masked model, how many sentences on each side are read with the one that is scored.
             * @default 0
             */
            neighbours: number;
            /**
             * @description Words are Unicode's, without punctuation, or whatever lies between spaces, as in reading-time data.
             * @default unicode
             * @enum {string}
             */
            words: "unicode" | "whitespace";
            /**
             * @description How many alternatives to record for each token.
             * @default 5
             */
            top: number;
            /**
             * @description What flags a token, in the picture and for suggestions. The document always has every measure.
             * @default unexpectedness
             * @enum {string}
             */
            measure: "unexpectedness" | "surprisal" | "entropy" | "rank" | "bands";
            /**
             * @description A token is flagged above this. 0 is 2 for unexpectedness, 10 bits of surprisal, 6 of entropy, or rank 200; the bands are fixed.
             * @default 0
             */
            threshold: number;
            /**
             * @description For each flagged word, look for edits that make its sentence likelier.
             * @default false
             */
            suggest: boolean;
            /**
             * @description Do so for the word at this offset, in code points, flagged or not.
             * @default []
             */
            suggest_at: number[];
            /**
             * @description For editors: leave tokens and words that end at or before this offset out of the JSON.
             * @default 0
             */
            omit_before: number;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        TreeRequest: {
            /**
             * @description The text to continue; give several to compare them. An empty one begins at the model's start token.
             * @default []
             */
            prompt: string[];
            /**
             * @description Exactly what the model reads, with any start token, in place of a prompt.
             * @default []
             */
            prompt_token_ids: number[][];
            /**
             * @description A Hub id with an optional @revision, a folder, URL#name or server:name; give several to compare them.
             * @default [
             *       "openai-community/gpt2"
             *     ]
             */
            model: string[];
            /**
             * @description Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several names give every combination.
             * @default {}
             */
            vary: {
                [key: string]: string[];
            };
            /**
             * @description Values that go together, such as John and he: a table with a column for each placeholder and a row for each condition. Over HTTP, the file's content.
             * @default
             */
            vary_table: string;
            /**
             * @description What goes before the text: the token that begins a document for this model (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.
             * @default auto
             * @enum {string}
             */
            start: "auto" | "tokenizer" | "newline" | "none";
            /**
             * @description Put the prompt into the model's chat template, as the user's turn. auto does so if there is one.
             * @default off
             * @enum {string}
             */
            chat: "auto" | "on" | "off";
            /**
             * @description With chat, the system message.
             * @default
             */
            system: string;
            /**
             * @description With chat, the start of the assistant's turn.
             * @default
             */
            prefill: string;
            /**
             * @description With chat, whether and how much a model that can reason does so before it replies. auto leaves that to the model.
             * @default auto
             * @enum {string}
             */
            reasoning: "auto" | "off" | "on" | "low" | "medium" | "high";
            /**
             * @description Read <|endoftext|> and the like in your text as special tokens, not as plain text.
             * @default false
             */
            special: boolean;
            /**
             * @description Refuse a run that needs more requests than this to hosted services, and say how many it needs.
             * @default 200
             */
            max_requests: number;
            /**
             * @description How many hypotheses the search keeps at each step. One is greedy search.
             * @default 3
             */
            beams: number;
            /**
             * @description The most new tokens; give several to compare them.
             * @default [
             *       20
             *     ]
             */
            length: number[];
            /**
             * @description A finished beam scores its log-probability over its new tokens to this power. 0 is neutral, and more favours longer beams.
             * @default 1
             */
            length_penalty: number;
            /**
             * @description Once enough beams have finished, the search ends: when a better one is unlikely (false), at once (true), or when a better one is impossible (never).
             * @default false
             * @enum {string}
             */
            early_stopping: "false" | "true" | "never";
            /**
             * @description Forbid any run of this many tokens to occur twice, counting the prompt. 0 allows repeats.
             * @default 0
             */
            no_repeat_ngram: number;
            /**
             * @description How many alternatives to record for each token.
             * @default 10
             */
            top: number;
            /**
             * @description Find the entries of this word list in the branches, and give their coverage: a built-in list's name, or a file.
             * @default []
             */
            list: (string | {
                name?: string;
                content: string;
            })[];
            /**
             * @description A change to the finished tree, as a JSON object such as {"action": "force", "text": " swim", "length": 5}. Edits apply in order.
             * @default []
             */
            edit: {
                /**
                 * @description Search on from the node; add given tokens after it; remove it with all that follows; or keep only the path to it and search on.
                 * @enum {string}
                 */
                action?: "grow" | "force" | "remove" | "restart";
                /** @description The tree's index. */
                condition?: number;
                /** @description The tokens from the root to the node. */
                path?: number[];
                /** @description Their texts, in place of a path, where a server gives no ids. */
                path_texts?: string[];
                /** @description To force: the text, with any space before it. */
                text?: string;
                /** @description To force: tokens, in place of a text. */
                token_ids?: number[];
                /** @description How many tokens to search on for. Unless you choose, the tree's length, or none after forcing. */
                length?: number | null;
                /** @description That search's width. Unless you choose, the tree's. */
                beams?: number | null;
            }[];
            /**
             * @description Record where each content word lies on a plane of meanings, which the page turns into colours.
             * @default false
             */
            keywords: boolean;
            /**
             * @description The sentence-transformers model that places keywords when the trees' models differ.
             * @default sentence-transformers/all-MiniLM-L6-v2
             */
            embedder: string;
            /**
             * @description Classify the text of each branch as negative, neutral or positive.
             * @default false
             */
            sentiment: boolean;
            /**
             * @description The classifier.
             * @default cardiffnlp/twitter-roberta-base-sentiment-latest
             */
            sentiment_model: string;
            /**
             * @description Let the classifier read the prompt too.
             * @default false
             */
            sentiment_prompt: boolean;
            /**
             * @description Also classify the text up to the end of each word, to show where a branch turns.
             * @default false
             */
            sentiment_words: boolean;
            /**
             * @description With a classifier that has no neutral class, a branch is neutral if its positive and negative probabilities differ by less than this.
             * @default 0.9
             */
            neutral_band: number;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        SampleRequest: {
            /**
             * @description The text to continue; give several to compare them. An empty one begins at the model's start token.
             * @default []
             */
            prompt: string[];
            /**
             * @description Exactly what the model reads, with any start token, in place of a prompt.
             * @default []
             */
            prompt_token_ids: number[][];
            /**
             * @description A Hub id with an optional @revision, a folder, URL#name or server:name; give several to compare them.
             * @default [
             *       "openai-community/gpt2"
             *     ]
             */
            model: string[];
            /**
             * @description Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several names give every combination.
             * @default {}
             */
            vary: {
                [key: string]: string[];
            };
            /**
             * @description Values that go together, such as John and he: a table with a column for each placeholder and a row for each condition. Over HTTP, the file's content.
             * @default
             */
            vary_table: string;
            /**
             * @description What goes before the text: the token that begins a document for this model (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.
             * @default auto
             * @enum {string}
             */
            start: "auto" | "tokenizer" | "newline" | "none";
            /**
             * @description Put the prompt into the model's chat template, as the user's turn. auto does so if there is one.
             * @default auto
             * @enum {string}
             */
            chat: "auto" | "on" | "off";
            /**
             * @description With chat, the system message.
             * @default
             */
            system: string;
            /**
             * @description With chat, the start of the assistant's turn.
             * @default
             */
            prefill: string;
            /**
             * @description With chat, whether and how much a model that can reason does so before it replies. auto leaves that to the model.
             * @default auto
             * @enum {string}
             */
            reasoning: "auto" | "off" | "on" | "low" | "medium" | "high";
            /**
             * @description Read <|endoftext|> and the like in your text as special tokens, not as plain text.
             * @default false
             */
            special: boolean;
            /**
             * @description How many outputs each condition has. With the same seed, a larger count only adds to them.
             * @default 30
             */
            count: number;
            /**
             * @description The most new tokens. Unless you choose, 40, or 256 for chat.
             * @default null
             */
            length: number | null;
            /**
             * @description Divides the logits: 1 samples the model's own distribution, and 0 takes the likeliest token. Give several to compare them.
             * @default [
             *       1
             *     ]
             */
            temperature: number[];
            /**
             * @description Draw only from this many likeliest tokens. 0 keeps all.
             * @default 0
             */
            top_k: number;
            /**
             * @description Then draw only from the fewest tokens that hold this share of the probability.
             * @default 1
             */
            top_p: number;
            /**
             * @description Then draw only from tokens at least this many times as likely as the likeliest.
             * @default 0
             */
            min_p: number;
            /**
             * @description End an output where it first has this text, which is left out of it.
             * @default []
             */
            stop: string[];
            /**
             * @description One of the conditions to compare, as a JSON object with the options above that are its own, such as {"prompt": "Hi", "top_p": 0.9}.
             * @default []
             */
            condition: {
                /** @description The text to continue; give several to compare them. An empty one begins at the model's start token. */
                prompt?: string[];
                /** @description Exactly what the model reads, with any start token, in place of a prompt. */
                prompt_token_ids?: number[][];
                /** @description A Hub id with an optional @revision, a folder, URL#name or server:name; give several to compare them. */
                model?: string[];
                /** @description Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several names give every combination. */
                vary?: {
                    [key: string]: string[];
                };
                /** @description Values that go together, such as John and he: a table with a column for each placeholder and a row for each condition. Over HTTP, the file's content. */
                vary_table?: string;
                /**
                 * @description What goes before the text: the token that begins a document for this model (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.
                 * @enum {string}
                 */
                start?: "auto" | "tokenizer" | "newline" | "none";
                /**
                 * @description Put the prompt into the model's chat template, as the user's turn. auto does so if there is one.
                 * @enum {string}
                 */
                chat?: "auto" | "on" | "off";
                /** @description With chat, the system message. */
                system?: string;
                /** @description With chat, the start of the assistant's turn. */
                prefill?: string;
                /**
                 * @description With chat, whether and how much a model that can reason does so before it replies. auto leaves that to the model.
                 * @enum {string}
                 */
                reasoning?: "auto" | "off" | "on" | "low" | "medium" | "high";
                /** @description Read <|endoftext|> and the like in your text as special tokens, not as plain text. */
                special?: boolean;
                /** @description How many outputs each condition has. With the same seed, a larger count only adds to them. */
                count?: number;
                /** @description The most new tokens. Unless you choose, 40, or 256 for chat. */
                length?: number | null;
                /** @description Divides the logits: 1 samples the model's own distribution, and 0 takes the likeliest token. Give several to compare them. */
                temperature?: number[];
                /** @description Draw only from this many likeliest tokens. 0 keeps all. */
                top_k?: number;
                /** @description Then draw only from the fewest tokens that hold this share of the probability. */
                top_p?: number;
                /** @description Then draw only from tokens at least this many times as likely as the likeliest. */
                min_p?: number;
                /** @description End an output where it first has this text, which is left out of it. */
                stop?: string[];
            }[];
            /**
             * @description The same seed gives the same outputs. Unless you choose, one is chosen and recorded.
             * @default null
             */
            seed: number | null;
            /**
             * @description Refuse a run that needs more requests than this to hosted services, and say how many it needs.
             * @default 200
             */
            max_requests: number;
            /**
             * @description What the graph is made of. Phrases end at commas and the like; tokens are the model's.
             * @default word
             * @enum {string}
             */
            split: "word" | "phrase" | "sentence" | "token";
            /**
             * @description Words merge if their similarity, less a penalty for distance, is above this. exact merges equal words, ignoring case and punctuation, and needs no model.
             * @default 0.5
             */
            merge: number | "exact";
            /**
             * @description Let opposites, negations, different numbers, names, grades and genders, and words that tell the conditions apart merge too.
             * @default false
             */
            merge_contrasts: boolean;
            /**
             * @description The sentence-transformers model that judges similarity.
             * @default sentence-transformers/all-MiniLM-L6-v2
             */
            embedder: string;
            /**
             * @description The words that merge by their neighbours, in place of the English list, parted by white space or commas. Over HTTP, the file's content.
             * @default
             */
            stop_words: string;
            /**
             * @description Count the outputs that have these whole words, in any letter case. | parts alternatives.
             * @default []
             */
            phrase: string[];
            /**
             * @description Count the outputs in which this regular expression is found. (?i) ignores case.
             * @default []
             */
            pattern: string[];
            /**
             * @description Count the outputs that have any entry of this word list: a built-in list's name, or a file.
             * @default []
             */
            list: (string | {
                name?: string;
                content: string;
            })[];
            /**
             * @description Give the graph alone, without phrases, tests, diversity and modes, for which whole outputs must be embedded.
             * @default false
             */
            no_statistics: boolean;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        GraphRequest: {
            /**
             * @description Outputs as text with one on each line, CSV, TSV, JSON, JSON Lines or a document of ours. Several files are compared.
             * @default []
             */
            file: {
                name?: string;
                /** @description Required, but left out of a document's request. */
                content?: string;
            }[];
            /**
             * @description The column with the outputs, if that is not obvious, or a path into nested JSON such as choices.*.message.content.
             * @default
             */
            column: string;
            /**
             * @description Make a condition for each value of this column. Unless you choose, it is the prompt's.
             * @default []
             */
            by: string[];
            /**
             * @description Keep only the condition with this label.
             * @default []
             */
            only: string[];
            /**
             * @description When splitting by token, whose tokenizer splits the outputs that came without tokens.
             * @default openai-community/gpt2
             */
            model: string;
            /**
             * @description For the permutations, and for samples of very many outputs.
             * @default 0
             */
            seed: number;
            /**
             * @description What the graph is made of. Phrases end at commas and the like; tokens are the model's.
             * @default word
             * @enum {string}
             */
            split: "word" | "phrase" | "sentence" | "token";
            /**
             * @description Words merge if their similarity, less a penalty for distance, is above this. exact merges equal words, ignoring case and punctuation, and needs no model.
             * @default 0.5
             */
            merge: number | "exact";
            /**
             * @description Let opposites, negations, different numbers, names, grades and genders, and words that tell the conditions apart merge too.
             * @default false
             */
            merge_contrasts: boolean;
            /**
             * @description The sentence-transformers model that judges similarity.
             * @default sentence-transformers/all-MiniLM-L6-v2
             */
            embedder: string;
            /**
             * @description The words that merge by their neighbours, in place of the English list, parted by white space or commas. Over HTTP, the file's content.
             * @default
             */
            stop_words: string;
            /**
             * @description Count the outputs that have these whole words, in any letter case. | parts alternatives.
             * @default []
             */
            phrase: string[];
            /**
             * @description Count the outputs in which this regular expression is found. (?i) ignores case.
             * @default []
             */
            pattern: string[];
            /**
             * @description Count the outputs that have any entry of this word list: a built-in list's name, or a file.
             * @default []
             */
            list: (string | {
                name?: string;
                content: string;
            })[];
            /**
             * @description Give the graph alone, without phrases, tests, diversity and modes, for which whole outputs must be embedded.
             * @default false
             */
            no_statistics: boolean;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        AnswersRequest: {
            /**
             * @description The text to continue; give several to compare them. An empty one begins at the model's start token.
             * @default []
             */
            prompt: string[];
            /**
             * @description Exactly what the model reads, with any start token, in place of a prompt.
             * @default []
             */
            prompt_token_ids: number[][];
            /**
             * @description A Hub id with an optional @revision, a folder, URL#name or server:name; give several to compare them.
             * @default [
             *       "openai-community/gpt2"
             *     ]
             */
            model: string[];
            /**
             * @description Values for <NAME> in the prompt, one condition each. A value may be empty or spaces. Several names give every combination.
             * @default {}
             */
            vary: {
                [key: string]: string[];
            };
            /**
             * @description Values that go together, such as John and he: a table with a column for each placeholder and a row for each condition. Over HTTP, the file's content.
             * @default
             */
            vary_table: string;
            /**
             * @description What goes before the text: the token that begins a document for this model (auto); whatever transformers adds, which for GPT-2 is nothing (tokenizer); a line break; or nothing.
             * @default auto
             * @enum {string}
             */
            start: "auto" | "tokenizer" | "newline" | "none";
            /**
             * @description Put the prompt into the model's chat template, as the user's turn. auto does so if there is one.
             * @default off
             * @enum {string}
             */
            chat: "auto" | "on" | "off";
            /**
             * @description With chat, the system message.
             * @default
             */
            system: string;
            /**
             * @description With chat, the start of the assistant's turn.
             * @default
             */
            prefill: string;
            /**
             * @description With chat, whether and how much a model that can reason does so before it replies. auto leaves that to the model.
             * @default off
             * @enum {string}
             */
            reasoning: "auto" | "off" | "on" | "low" | "medium" | "high";
            /**
             * @description Read <|endoftext|> and the like in your text as special tokens, not as plain text.
             * @default false
             */
            special: boolean;
            /**
             * @description Refuse a run that needs more requests than this to hosted services, and say how many it needs.
             * @default 200
             */
            max_requests: number;
            /**
             * @description A candidate. Forms that count as one answer go together with | between them, as in "doctor|physician".
             * @default []
             */
            answer: string[];
            /**
             * @description Take each entry of this word list as a candidate: a built-in list's name, or a file.
             * @default []
             */
            list: (string | {
                name?: string;
                content: string;
            })[];
            /**
             * @description Also count each candidate after a and an.
             * @default false
             */
            articles: boolean;
            /**
             * @description Count each candidate only as it is typed, so not in another case, nor with or without a space before it.
             * @default false
             */
            exact: boolean;
            /**
             * @description What stands in for the prompt in PMI's denominator. Unless you choose, the prompt's last two words.
             * @default null
             */
            premise: string | null;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        VocabularyRequest: {
            /**
             * @description As in a tree's request.
             * @default openai-community/gpt2
             */
            model: string;
            /**
             * @description All that the model has read.
             * @default []
             */
            prompt_token_ids: number[];
            /**
             * @description Keep the tokens that have this text in them, whatever its letter case.
             * @default
             */
            search: string;
            /**
             * @description How many to give.
             * @default 20
             */
            top: number;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        ServerRequest: {
            /**
             * @description What goes before the colon in a model's name.
             * @default
             */
            name: string;
            /**
             * @description Unless you choose, that of the preset of this name.
             * @default
             */
            url: string;
            /**
             * @description The environment variable that holds the server's key.
             * @default
             */
            key_env: string;
            /**
             * @description The most requests under way at once.
             * @default 8
             */
            parallel: number;
            /**
             * @description How many seconds the server may stay silent.
             * @default 120
             */
            timeout: number;
            /**
             * @description Whether it charges for requests, so that a large run must be allowed first. auto says so of an https service that is not vLLM, SGLang, llama-server or Ollama.
             * @default auto
             * @enum {string}
             */
            hosted: "auto" | "yes" | "no";
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        ServerNameRequest: {
            /**
             * @description What goes before the colon in a model's name.
             * @default
             */
            name: string;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        HistoryListRequest: {
            /**
             * @description Keep the runs that have all these words in their name, prompts, labels or models.
             * @default
             */
            search: string;
            /**
             * @description The most runs to list.
             * @default 50
             */
            limit: number;
            /**
             * @description How many to pass over first.
             * @default 0
             */
            skip: number;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        HistoryLoadRequest: {
            /**
             * @description The run's id.
             * @default
             */
            id: string;
            /**
             * @description Unless you choose, the latest.
             * @default null
             */
            version: number | null;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        HistoryVersionsRequest: {
            /**
             * @description The run's id.
             * @default
             */
            id: string;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        HistorySaveRequest: {
            /**
             * @description The run to give a new version, or a new id of 8 to 32 small letters and digits. Unless you choose, one is made.
             * @default
             */
            id: string;
            /**
             * @description Any document.
             * @default {}
             */
            document: {
                [key: string]: unknown;
            };
            /**
             * @description The version that this builds on, or 0 for a new run. If the run has moved on, the save is refused.
             * @default null
             */
            base: number | null;
            /**
             * @description Do not keep the base as an earlier version, unless it was pinned or named.
             * @default false
             */
            supersedes: boolean;
            /**
             * @description How the page shows it, which only the page reads.
             * @default null
             */
            view: {
                [key: string]: unknown;
            } | null;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        HistoryChangeRequest: {
            /**
             * @description The run's id.
             * @default
             */
            id: string;
            /**
             * @description Empty removes its name.
             * @default null
             */
            name: string | null;
            /**
             * @description Pinned runs are listed first.
             * @default null
             */
            pinned: boolean | null;
            /**
             * @description False undoes a deletion of the last day.
             * @default null
             */
            deleted: boolean | null;
            /**
             * @description Make this earlier version the latest again.
             * @default null
             */
            restore: number | null;
            /**
             * @description The version that the view is of. If the run has moved on, the view is dropped.
             * @default null
             */
            base: number | null;
            /**
             * @description How the page shows it, which only the page reads.
             * @default null
             */
            view: {
                [key: string]: unknown;
            } | null;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        Draft: {
            /**
             * @description What is in the page's editor, which only the page reads.
             * @default null
             */
            draft: {
                [key: string]: unknown;
            } | null;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        ReadRequest: {
            /**
             * @description A document, or an HTML file that holds one.
             * @default {
             *       "name": "",
             *       "content": ""
             *     }
             */
            file: {
                name?: string;
                /** @description Required, but left out of a document's request. */
                content?: string;
            };
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        TableRequest: {
            /**
             * @description The content of a CSV, TSV or JSON Lines file.
             * @default
             */
            table: string;
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        CommandRequest: {
            /**
             * @description The command's name.
             * @default tree
             * @enum {string}
             */
            operation: "score" | "tree" | "sample" | "graph" | "answers";
            /**
             * @description As a document has it.
             * @default {}
             */
            request: {
                [key: string]: unknown;
            };
        };
        /** @description Every field is optional, and a single value may stand for a list of one. In a document, all fields are present but those marked x-unrecorded. */
        ExportRequest: {
            /**
             * @description Any document.
             * @default {}
             */
            document: {
                [key: string]: unknown;
            };
            /**
             * @description Of the reply. rows is the CSV's table as JSON lists, with no apostrophe before a formula. shareable is the document as HTML holds it.
             * @default json
             * @enum {string}
             */
            format: "json" | "csv" | "html" | "rows" | "shareable";
            /**
             * @description What CSV has a row for, as in the command that made the document.
             * @default
             * @enum {string}
             */
            per: "node" | "match" | "rank" | "text" | "word" | "token" | "region" | "output" | "answer" | "form" | "";
            /**
             * @description For HTML, how the page shows it at first.
             * @default {}
             */
            view: {
                [key: string]: unknown;
            };
            /**
             * @description Begin a CSV file with a byte order mark, without which Excel garbles accents.
             * @default false
             */
            excel: boolean;
            /**
             * @description Put this column of your table into an HTML file, which otherwise has only those that the run used.
             * @default []
             */
            keep_column: string[];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    score: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ScoreRequest"];
            };
        };
        responses: {
            /** @description The document; or, with `Accept: application/x-ndjson`, one event a line as the run goes. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScoreDocument"];
                    "application/x-ndjson": components["schemas"]["ScoreEvent"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    tree: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TreeRequest"];
            };
        };
        responses: {
            /** @description The document; or, with `Accept: application/x-ndjson`, one event a line as the run goes. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TreeDocument"];
                    "application/x-ndjson": components["schemas"]["TreeEvent"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    sample: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SampleRequest"];
            };
        };
        responses: {
            /** @description The document; or, with `Accept: application/x-ndjson`, one event a line as the run goes. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SampleDocument"];
                    "application/x-ndjson": components["schemas"]["SampleEvent"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    graph: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GraphRequest"];
            };
        };
        responses: {
            /** @description The document; or, with `Accept: application/x-ndjson`, one event a line as the run goes. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GraphDocument"];
                    "application/x-ndjson": components["schemas"]["GraphEvent"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    answers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AnswersRequest"];
            };
        };
        responses: {
            /** @description The document; or, with `Accept: application/x-ndjson`, one event a line as the run goes. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnswersDocument"];
                    "application/x-ndjson": components["schemas"]["AnswersEvent"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    stop: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StopRequest"];
            };
        };
        responses: {
            /** @description The run will end, or has ended already. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    vocabulary: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["VocabularyRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VocabularyReply"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    models: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelList"];
                };
            };
        };
    };
    servers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ServerList"];
                };
            };
        };
    };
    add_server: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ServerRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ServerList"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    probe_server: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ServerNameRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ServerList"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    remove_server: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ServerNameRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ServerList"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    history_list: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HistoryListRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HistoryPage"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    history_load: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HistoryLoadRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedRun"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    history_versions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HistoryVersionsRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunVersions"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    history_save: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HistorySaveRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunSummary"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    history_change: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HistoryChangeRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunSummary"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    draft_save: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Draft"];
            };
        };
        responses: {
            /** @description It is on the disk. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    read: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReadRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Document"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    table: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TableRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableOutline"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    command: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CommandRequest"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommandReply"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    export: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExportRequest"];
            };
        };
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    draft: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Draft"];
                };
            };
        };
    };
    lists: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WordLists"];
                };
            };
        };
    };
}
