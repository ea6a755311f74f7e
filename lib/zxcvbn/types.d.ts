/** zxcvbn 4.4.2's call, on leaksieve's estimate. As with zxcvbn, the result holds the password, so do not log it. */
declare function zxcvbn(password: string, userInputs?: readonly unknown[]): zxcvbn.ZXCVBNResult

/** The names are those of `@types/zxcvbn`, and each type can be assigned to its namesake there. */
declare namespace zxcvbn {
  /** 3 or 4 exactly when `checkPassword` passes the password. */
  type ZXCVBNScore = 0 | 1 | 2 | 3 | 4

  /** A string. `@types/zxcvbn` lists zxcvbn's own sentences, and only `any` fits that list too. */
  type ZXCVBNFeedbackWarning = any

  type ZXCVBNAttackTime<Time = string | number> = Record<
    | 'online_throttling_100_per_hour'
    | 'online_no_throttling_10_per_second'
    | 'offline_slow_hashing_1e4_per_second'
    | 'offline_fast_hashing_1e10_per_second',
    Time
  >

  interface ZXCVBNFeedback {
    /** What is wrong. It is empty if the password passes. */
    warning: ZXCVBNFeedbackWarning
    suggestions: string[]
  }

  /** What only some of zxcvbn's patterns have. Here `dictionary` has `dictionary_name`, `matched_word` and `rank`. */
  type PatternDetails = Record<'ascending' | 'l33t' | 'reversed', boolean> &
    Record<'base_matches' | 'base_token' | 'dictionary_name' | 'matched_word' | 'sequence_name', string> &
    Record<
      'base_guesses' | 'l33t_variations' | 'rank' | 'repeat_count' | 'sequence_space' | 'uppercase_variations',
      number
    >

  interface ZXCVBNSequence extends PatternDetails {
    /** `dictionary`, `repeat`, `sequence`, `spatial`, `date` or `bruteforce`. */
    pattern: string
    /** The offsets of the first and the last unit. */
    i: number
    j: number
    token: string
    /** What the token would take as a password by itself. */
    guesses: number
    guesses_log10: number
  }

  interface ZXCVBNResult {
    password?: string
    score: ZXCVBNScore
    guesses: number
    guesses_log10: number
    crack_times_seconds: ZXCVBNAttackTime<number>
    crack_times_display: ZXCVBNAttackTime<string>
    feedback: ZXCVBNFeedback
    sequence: ZXCVBNSequence[]
    /** Milliseconds. */
    calc_time: number
  }
}

export = zxcvbn
