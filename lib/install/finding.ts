/** One thing that `doctor` saw. With a `cure`, it is a problem. */
export interface Finding {
  text: string;
  cure?: string;
  /** Worth a look, though FileClerk works as configured. */
  isWarning?: boolean;
}

export const REINSTALL = "Run again: fileclerk install FOLDER";
