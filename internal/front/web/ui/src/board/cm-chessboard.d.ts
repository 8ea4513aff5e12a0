// The part of the library that the page uses; it ships no types.
declare module "cm-chessboard/src/Chessboard.js" {
  export interface MoveInput {
    type: "moveInputStarted" | "movingOverSquare" | "validateMoveInput" | "moveInputCanceled" | "moveInputFinished";
    squareFrom: string;
    squareTo?: string | null;
  }

  export class Chessboard {
    constructor(
      element: HTMLElement,
      options: {
        position: string;
        orientation: "w" | "b";
        assetsUrl: string;
        style: { showCoordinates: boolean; animationDuration: number; pieces: { file: string } };
      },
    );
    view: { moveInputFinishedCallback: () => void };
    getPosition(): string;
    setPosition(fen: string, animated: boolean): Promise<void>;
    enableMoveInput(handle: (event: MoveInput) => boolean): void;
    cancelMoveInput(): void;
    destroy(): void;
  }
}
