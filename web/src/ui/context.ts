import type { Choices } from "../choices";
import type { Connection } from "../net/connection";
import type { Mirror } from "../net/mirror";
import type { AnyRequest } from "../protocol";
import type { Viewport } from "../scene/viewport";

/** What every part of the page is given. */
export interface Context {
  connection: Connection;
  mirror: Mirror;
  choices: Choices;
  viewport: Viewport;
  /** Sends a request, and shows the reason if it fails. */
  order(request: AnyRequest): void;
}
