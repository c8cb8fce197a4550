import type { MatchView } from '../../engines/puck/match';
import type { Message } from '../../hardware/netrek/messages';
import type { Netrek } from '../../hardware/netrek/netrek';
import type { Announcer } from './announcer';
import type { Helm } from './helm';

/** All that the screen and the server's clients are shown. They look, and change nothing. */
export interface Spectacle {
  readonly match: MatchView;
  readonly machine: Netrek;
  readonly announcer: Announcer;
  readonly helm: Helm;
  readonly state: { readonly inbox: readonly Message[] };
}
