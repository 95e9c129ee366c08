/** Small enough to offer in one click to someone who wants instructions followed. */
export const smallChatModel = "HuggingFaceTB/SmolLM2-135M-Instruct";
