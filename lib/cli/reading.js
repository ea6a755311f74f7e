'use strict'

// The flags that say how lists are read.

/** @import { Command } from 'commander' */

const { Option } = require('commander')

const FORMATS = ['plain', 'counted', 'sha1', 'ntlm']

/** @param {Command} command */
const withReadingOptions = (command) =>
  command
    .addOption(new Option('--format <format>', 'how to read lists (default: detected)').choices(FORMATS))
    .option('--encoding <name>', 'the encoding of lists, such as latin1 (default: UTF-8)')
    .option('--column <column>', "the column of the passwords or hashes: a number from 1, or a header's name")
    .option('--count-column <column>', 'the column of the counts')
    .option('--separator <character>', 'what is between columns, such as : or tab or space (default: detected)')

module.exports = { withReadingOptions }
