const assert = require('node:assert');
const test = require('node:test');
const { buildComment } = require('../src/comment');

test('生成注释', () => {
    assert.strictEqual(buildComment('function add(a, b)'), '/**\n * @param a\n * @param b\n */');
});
