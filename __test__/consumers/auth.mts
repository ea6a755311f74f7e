import { betterAuth } from 'better-auth'
import { BreachFilter } from 'leaksieve'
import { leaksieve } from 'leaksieve/better-auth'

const auth = betterAuth({ plugins: [leaksieve({ filter: BreachFilter.builtin(), minLength: 15 })] })
export const code: 'PASSWORD_COMPROMISED' = auth.$ERROR_CODES.PASSWORD_COMPROMISED.code

// @ts-expect-error A misspelt option.
leaksieve({ minLenght: 15 })
