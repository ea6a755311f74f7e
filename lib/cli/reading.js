'use strict'

// The flags that say how lists are read.

/** @import { Command } from 'commander' */

const { Option } = require('commander')

/** @param {Command} command */
const withReadingOptions = (command) =>
  command
    .addOption(
      new Option('--format <format>', 'how to read lists (default: detected)').choices(['plain', 'counted', 'sha1']),
    )
    .option('--encoding <name>', 'the encoding of lists, such as latin1 (default: UTF-8)')

module.exports = { withReadingOptions }
