"use strict";

/** 可以直接展示给用户的错误。retryable 表示稍后再试可能成功。 */
class PreCheckError extends Error {
  constructor(code, message, { retryable = false } = {}) {
    super(message);
    this.code = code;
    this.retryable = retryable;
  }
}

module.exports = { PreCheckError };
