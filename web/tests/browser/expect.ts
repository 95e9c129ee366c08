import { expect as plainExpect } from "@playwright/test";
import config from "../../playwright.config";

/** As patient outside the test runner as inside it, for the helpers that the benchmark also uses. */
export const expect = plainExpect.configure({ timeout: config.expect?.timeout });
