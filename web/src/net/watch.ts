import type { AnyAnswer, AnyRequest } from "../protocol";
import type { Connection } from "./connection";

const INTERVAL_MS = 250;

/** Asks one question again and again, and reports each answer that differs from the last. */
export class Watch<Answer extends AnyAnswer> {
  private question = "";
  private generation = 0;

  constructor(
    private readonly connection: Connection,
    private readonly report: (answer: Answer | Error) => void,
  ) {}

  /** With null, stops. */
  ask(request: AnyRequest | null): void {
    if (JSON.stringify(request) === this.question) return;
    this.question = JSON.stringify(request);
    this.generation++;
    if (request) void this.repeat(request, this.generation);
  }

  private async repeat(request: AnyRequest, generation: number): Promise<void> {
    for (let last = ""; generation === this.generation; ) {
      const answer = await this.connection.ask<Answer>(request).catch((error: Error) => error);
      const text = answer instanceof Error ? answer.message : JSON.stringify({ ...answer, id: 0 });
      if (generation === this.generation && text !== last) this.report(answer);
      last = text;
      await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    }
  }
}
